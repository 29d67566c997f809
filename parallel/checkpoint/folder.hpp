// The checkpoint folder of a run, which other runs may be writing to as well.
#pragma once

#include <filesystem>

#include "core/basics/clock.hpp"
#include "parallel/checkpoint/reader.hpp"
#include "parallel/run/request.hpp"

namespace nqueens::checkpoint {

/// A warning that a run begins a new count, in a folder that holds others.
class AnotherCount : public std::runtime_error {
 public:
  AnotherCount(const std::string& what, std::string checkpoint)
      : std::runtime_error(what), checkpoint(std::move(checkpoint)) {}

  std::string checkpoint;
};

class Folder {
 public:
  /// Reads the receipts of the `wanted` problems. The folder need not exist yet.
  Folder(std::filesystem::path path, const Request& request, Filter wanted);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] Reader& reader() { return reader_; }
  [[nodiscard]] const Evidence& evidence() const { return reader_.evidence(); }

  [[nodiscard]] const Ask& ask() const { return ask_; }

  /// Call this before giving a total. It throws as Reader::check_whole does, unless a second look
  /// finds the folder whole.
  void check_whole();

  /// Reads what is new, unless it is too soon: looking takes about a two-hundredth of a core.
  void look_if_due();

  /// Reads the folder from the start, which forgets what any removed files had recorded.
  void read_again();

  /// Throws Disputed if two runs disagree. A failed audit gets a warning: it holds the total
  /// back, but the rest of the work is still worth doing.
  void check_disputes(const Problem& problem);

  /// Returns the heartbeats of the other runs that may be at work on a scheme. It checks the
  /// disputes first, and throws CheckFailed if all of the asking run's work has been discarded.
  [[nodiscard]] std::vector<const Heartbeat*> others_at(const Scheme& scheme,
                                                        const std::string& own_run);

 private:
  void look();
  void warn_of_another_count() const;

  std::filesystem::path path_;
  Resources resources_;
  Ask ask_;
  Reader reader_;
  bool warned_of_audit_ = false;
  Stopwatch since_look_;
  double pause_ = 0;
};

}  // namespace nqueens::checkpoint

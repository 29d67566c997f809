// Reads all the files that bear on some paths. It remembers where each file ended, so reading the
// same paths again costs only what is new.
#pragma once

#include <unordered_map>
#include <vector>

#include "parallel/checkpoint/parser.hpp"
#include "parallel/checkpoint/pulses.hpp"

namespace nqueens::checkpoint {

class Reader {
 public:
  /// It warns and stops through the resources. With `wanted`, it reads just those problems.
  explicit Reader(Resources resources, Filter wanted = nullptr, Engines engines = all_engines())
      : parser_(std::move(resources), std::move(wanted), engines) {}

  /// Reads files and folders by the rule in files.hpp. The first reading throws what `check_whole`
  /// does. A later one may meet a file that is being copied, and leaves it for the next.
  void read(const std::vector<std::filesystem::path>& paths);
  void read(std::istream& stream, const std::filesystem::path& path);

  /// Throws LostFile or std::system_error if the latest reading met a part that it could not read.
  void check_whole() const;

  /// Reads only the saved audits and the discards in a folder, which need not exist.
  void read_findings(const std::filesystem::path& folder);

  /// Reads a file that this run has just written, even if a stop has been requested.
  void read_own(const std::filesystem::path& path);

  /// Forgets all that it has read.
  void reset() { *this = Reader(parser_.resources, parser_.wanted, parser_.engines); }

  [[nodiscard]] const Evidence& evidence() const { return parser_.evidence; }
  [[nodiscard]] Evidence& evidence() { return parser_.evidence; }
  [[nodiscard]] Parser& parser() { return parser_; }
  [[nodiscard]] const Parser& parser() const { return parser_; }
  [[nodiscard]] const Pulse* pulse_of(const Source& source) const { return pulses_.of(source); }

  /// Whether the latest `read` found no copy of some file that has receipts in the account.
  [[nodiscard]] bool has_lost_a_file(const Account& account) const;

  [[nodiscard]] std::size_t files() const { return files_.size(); }

 private:
  struct File {
    Cursor cursor{};
    std::uintmax_t size = 0;
    std::uint32_t reading = 0;  ///< the number of the last reading that found it
  };

  [[nodiscard]] Search search(const Stop& stop);
  Kind read_file(const Found& found, const Stop& stop);
  void read_new_lines(const Found& found, File& file, const Stop& stop);
  void check_memory() const;

  Parser parser_;
  Pulses pulses_;
  std::unordered_map<std::size_t, File> files_;  ///< by a hash of the path
  std::uint32_t readings_ = 0;
  std::exception_ptr fault_;        ///< what the latest reading could not read
  bool has_missed_a_file_ = false;  ///< whether a file went between its listing and its opening
};

/// Reads the paths, and throws std::invalid_argument if they hold no count. With `only`, it reads
/// just that problem.
Reader read_existing(const std::vector<std::filesystem::path>& paths, const Resources& resources,
                     const std::optional<Problem>& only = std::nullopt);

}  // namespace nqueens::checkpoint

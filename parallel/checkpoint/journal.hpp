// Writes one checkpoint file. It is created under a new name and only ever appended to, so nothing
// rests on locks.
#pragma once

#include <atomic>
#include <filesystem>
#include <mutex>
#include <string>

#include "parallel/checkpoint/format.hpp"

namespace nqueens::checkpoint {

/// Sixteen random hexadecimal digits.
std::string random_id();

/// An empty file beside a checkpoint file. Its run touches it while alive, and removes it at the
/// end.
std::filesystem::path heartbeat_of(std::filesystem::path file);

class Journal {
 public:
  /// Creates the folder if need be, and syncs the header, so that a disk that cannot be written
  /// shows at once. Fills in the header's `file` and `started`. Throws std::system_error.
  Journal(const std::filesystem::path& folder, Header header);

  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  /// The next `save` touches the heartbeat, or removes it.
  void note_life(bool ended) { life_ = ended ? Life::kEnded : Life::kHeard; }

  /// Holds a record in memory until the next `save`.
  void add(const Record& record);

  /// Appends and syncs. Throws std::system_error.
  void save();

 private:
  enum class Life { kQuiet, kHeard, kEnded };

  void beat();
  void write(std::string_view text, int flags) const;

  std::filesystem::path path_;
  Checksum header_checksum_;
  std::mutex unsaved_mutex_, file_mutex_;
  std::string unsaved_;
  std::atomic<Life> life_ = Life::kHeard;
  bool failed_ = false;
};

}  // namespace nqueens::checkpoint

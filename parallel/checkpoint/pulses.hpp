// The latest heartbeat of each run.
#pragma once

#include <filesystem>
#include <map>

#include "parallel/checkpoint/format.hpp"
#include "parallel/evidence/account.hpp"

namespace nqueens::checkpoint {

struct Pulse {
  Heartbeat beat{};
  double modified = 0;       ///< its file's time, which is by the file system's clock
  bool has_changed = false;  ///< since the first reading
};

class Pulses {
 public:
  /// Returns whether the file holds a heartbeat. It may be half written or half copied.
  bool read(const std::filesystem::path& path, bool is_first_reading);

  /// Returns null if the source has no heartbeat, or has ended.
  [[nodiscard]] const Pulse* of(const Source& source) const;

 private:
  std::map<std::string, Pulse> by_file_;
};

}  // namespace nqueens::checkpoint

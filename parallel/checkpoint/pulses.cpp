#include "parallel/checkpoint/pulses.hpp"

#include <sys/stat.h>

#include <fstream>

#include "parallel/checkpoint/files.hpp"

namespace nqueens::checkpoint {

bool Pulses::read(const std::filesystem::path& path, bool is_first_reading) {
  constexpr std::uintmax_t kMostBytes = 4 << 20;
  const auto size = size_by_opening(path);
  struct stat about {};
  if (!size || *size > kMostBytes || stat(path.c_str(), &about) != 0) return false;
  std::string line;
  std::getline(std::ifstream(path, std::ios::binary), line);
  auto beat = verified_checksum(line, 0) ? parse_heartbeat(line) : std::nullopt;
  if (!beat) return false;
  Pulse& latest = by_file_[beat->file];
  if (beat->time > latest.beat.time) {
    const bool has_changed = !is_first_reading && latest.modified > 0;
    latest = {std::move(*beat), static_cast<double>(about.st_mtime), has_changed};
  }
  return true;
}

const Pulse* Pulses::of(const Source& source) const {
  const auto found = by_file_.find(source.header.file);
  return source.closed || found == by_file_.end() ? nullptr : &found->second;
}

}  // namespace nqueens::checkpoint

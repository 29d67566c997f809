// Finds the files that bear on the paths that a user names.
//
// What speaks against a value must never be lost sooner than the value. So audits and discards are
// looked for more widely than work is: beside any named file, under any further ending, and in the
// subfolders.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "parallel/evidence/facts.hpp"

namespace nqueens::checkpoint {

/// What a file's name suggests that it is.
enum class Kind { kOther, kWork, kAudit, kDiscard, kHeartbeat };
Kind kind_of(const std::filesystem::path& path);

/// Whether it may speak against a value.
inline bool is_finding(Kind kind) { return kind == Kind::kAudit || kind == Kind::kDiscard; }

struct Search {
  std::function<void(const std::filesystem::path&, Reach)> visit;

  /// For anything that seems to hold work, and is not visited.
  std::function<void(const std::string&)> warn{};
  bool subfolders = true;
};

/// In no particular order. Throws std::invalid_argument for a path that does not exist.
void find_files(const std::vector<std::filesystem::path>& paths, const Search& search);

/// A path that cannot exist, or may not be looked at, throws std::invalid_argument. A fault of the
/// file system throws std::system_error.
std::filesystem::file_type type_of(const std::filesystem::path& path);

/// Nothing if it cannot be opened. NFS may answer `stat` from a cache for a minute, but it asks the
/// server whenever a file is opened.
std::optional<std::uintmax_t> size_by_opening(const std::filesystem::path& path);

}  // namespace nqueens::checkpoint

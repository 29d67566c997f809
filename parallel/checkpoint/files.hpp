// Finds the checkpoint files in the paths that a user names.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace nqueens::checkpoint {

/// Visits each named file, and each checkpoint file, audit, discard or heartbeat directly in a
/// named folder, in no particular order. A named checkpoint file brings the discards beside it.
/// Anything else that seems to hold work gets a warning, if there is a `warn`.
void for_each_file(const std::vector<std::filesystem::path>& paths,
                   const std::function<void(const std::filesystem::path&)>& visit,
                   const std::function<void(const std::string&)>& warn);

/// Nothing if it cannot be opened. NFS may answer `stat` from a cache for a minute, but it asks the
/// server whenever a file is opened.
std::optional<std::uintmax_t> size_by_opening(const std::filesystem::path& path);

}  // namespace nqueens::checkpoint

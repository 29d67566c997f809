// Finds the files that bear on the paths that a user names.
//
// A checkpoint is a folder, with all that is below it, and is always read whole. A file that is
// named, or linked to, brings the whole folder in which it really lies. A record does so only if
// that folder holds work. Otherwise it brings just the findings beside it.
#pragma once

#include <exception>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "parallel/checkpoint/kinds.hpp"

namespace nqueens::checkpoint {

/// Why a file is read.
enum class Role {
  kNamed,     ///< the user named it; only such a file is read as a record
  kInFolder,  ///< the user named its folder, or one above that
  kEvidence,  ///< it is read only for what it says of the counts that the first two have chosen
};

struct Found {
  std::filesystem::path path;  ///< where it really lies
  Role role = Role::kNamed;
  std::string folder{};      ///< the one that holds it; empty for a pipe
  std::string checkpoint{};  ///< that folder, or the one above it through which it was found
};

struct Search {
  /// Reads the file, and returns what it is.
  std::function<Kind(const Found&)> visit;

  /// Takes the fault of a part that cannot be opened, after which the search goes on.
  std::function<void(std::exception_ptr)> note_fault;
};

/// Visits every file that bears on the paths. Throws std::invalid_argument for a path that does not
/// exist.
void find_files(const std::vector<std::filesystem::path>& paths, const Search& search);

/// Visits only the audits and discards that lie directly in a folder.
void find_findings(const std::filesystem::path& folder, const Search& search);

/// Returns a LostFile if the fault is the user's to mend, and otherwise a std::system_error.
std::exception_ptr fault_in_opening(const std::filesystem::path& path, std::error_code error);

/// Returns what is at a path. A path that cannot exist, or may not be looked at, throws
/// std::invalid_argument. A fault of the file system throws std::system_error.
std::filesystem::file_type type_of(const std::filesystem::path& path);

/// Returns a file's size, or nothing if it cannot be opened. NFS may answer `stat` from a cache for
/// a minute, but it asks the server whenever a file is opened.
std::optional<std::uintmax_t> size_by_opening(const std::filesystem::path& path);

}  // namespace nqueens::checkpoint

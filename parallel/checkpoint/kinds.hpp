// What kind of file something is. Its first line decides that. Its name matters only if the first
// line is unreadable, and then says what has been lost.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string_view>

namespace nqueens::checkpoint {

enum class Kind { kStranger, kWork, kAudit, kDiscard, kRecord };

/// Whether a file of this kind may show that a value is wrong.
inline bool is_finding(Kind kind) { return kind == Kind::kAudit || kind == Kind::kDiscard; }

/// Returns the kind that a file's first line shows, even if that line is damaged. It never returns
/// kRecord, since a record may start with a title.
Kind kind_by_first_line(std::string_view line);

/// Returns the kind that a file's name suggests. It knows the endings of every release, even when
/// that of a packer or a backup follows.
Kind kind_by_name(const std::filesystem::path& path);

/// Opens the file, and goes by its first line. If that cannot be read, it goes by the name.
Kind kind_of_file(const std::filesystem::path& path);

/// Whether the name ends as those of gzip, xz and other packers do.
bool is_named_as_packed(const std::filesystem::path& path);

/// A part of a checkpoint that cannot be read. It might show that a value is wrong, so there is no
/// total without it.
class LostFile : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace nqueens::checkpoint

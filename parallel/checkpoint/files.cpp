#include "parallel/checkpoint/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "core/text/strings.hpp"
#include "parallel/checkpoint/format.hpp"
#include "parallel/evidence/evidence.hpp"

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

bool is_named_like_work(const fs::path& path) {
  const std::string name = path.filename();
  return !name.starts_with('.') && contains(name, kExtension);
}

fs::path plain(const fs::path& path) {
  return (fs::absolute(path) / "").lexically_normal().parent_path();
}

/// A folder that has gone since it was listed, or is not ours to read, is taken to be empty.
template <class Visit>
void for_each_entry(const fs::path& folder, const Visit& visit) {
  std::error_code error;
  const fs::directory_iterator entries(folder, fs::directory_options::skip_permission_denied,
                                       error);
  if (error && error != std::errc::no_such_file_or_directory)
    throw std::system_error(error, "cannot read " + folder.string());
  for (const fs::directory_entry& entry : entries) visit(entry);
}

bool is_subfolder(const fs::directory_entry& entry) {
  std::error_code unknown;
  return !entry.is_symlink(unknown) && entry.is_directory(unknown);
}

bool holds_any(const fs::path& folder, bool (*is_wanted)(Kind)) {
  bool found = false;
  for_each_entry(folder, [&](const fs::path& path) { found = found || is_wanted(kind_of(path)); });
  return found;
}

class Finder {
 public:
  Finder(const std::vector<fs::path>& paths, const Search& search) : search_(search) {
    for (const fs::path& path : paths) {
      if (type_of(path) == fs::file_type::not_found)
        throw std::invalid_argument("no such file or folder: " + path.string());
      named_.insert(plain(path));
    }
  }

  void take(const fs::path& path) {
    if (type_of(path) != fs::file_type::directory) return take_file(path);
    if (!searched_.insert(plain(path)).second) return;
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
      if (named_.size() > 1 && named_.contains(plain(entry))) continue;
      std::error_code unknown;  // a link may loop, or lead nowhere
      const Kind kind = kind_of(entry);
      if (is_subfolder(entry)) {
        if (search_.subfolders && look_below(entry))
          pass_over(entry, "checkpoint files in a subfolder are not read");
      } else if (kind != Kind::kOther && (entry.is_regular_file(unknown) || is_finding(kind))) {
        entry.is_symlink() ? take_file(entry) : search_.visit(entry, Reach::kNamed);
      } else if (is_named_like_work(entry)) {
        if (unknown == std::errc::io_error || unknown.value() == ESTALE)
          throw std::system_error(unknown, "cannot read " + entry.path().string());
        pass_over(entry, "only plain files whose names end in .jsonl are read");
      }
    }
  }

  void finish() const {
    if (passed_over_ > kMostWarnings && search_.warn)
      search_.warn(std::to_string(passed_over_) + " paths in all are passed over");
  }

 private:
  static constexpr int kMostWarnings = 10;

  void take_file(const fs::path& path) {
    search_.visit(path, Reach::kNamed);
    if (!fs::is_regular_file(path)) return;
    look_beside(folder_of(path));
    if (fs::is_symlink(path)) look_beside(fs::canonical(path).parent_path());
  }

  // A record often lies in a folder that is no checkpoint, such as a home. That folder's subfolders
  // are then its own only if they hold findings and no work.
  void look_beside(const fs::path& folder) {
    if (named_.contains(plain(folder)) || !searched_.insert(plain(folder)).second) return;
    const bool is_checkpoint = holds_any(folder, [](Kind kind) { return kind != Kind::kOther; });
    for_each_entry(folder, [&](const fs::directory_entry& entry) {
      if (!is_subfolder(entry)) {
        if (is_finding(kind_of(entry))) search_.visit(entry, Reach::kBeside);
      } else if (search_.subfolders && (is_checkpoint || (holds_any(entry, is_finding) &&
                                                          !holds_any(entry, [](Kind kind) {
                                                            return kind == Kind::kWork;
                                                          })))) {
        look_below(entry);
      }
    });
  }

  /// Returns whether there is work down there.
  bool look_below(const fs::path& folder) {
    bool has_work = false;
    for_each_entry(folder, [&](const fs::directory_entry& entry) {
      if (named_.size() > 1 && named_.contains(plain(entry))) return;
      if (!is_subfolder(entry) && is_finding(kind_of(entry))) search_.visit(entry, Reach::kBelow);
      has_work |= is_subfolder(entry) ? look_below(entry) : is_named_like_work(entry);
    });
    return has_work;
  }

  void pass_over(const fs::path& path, const char* why) {
    if (++passed_over_ <= kMostWarnings && search_.warn)
      search_.warn(path.string() + " is passed over: " + why);
  }

  const Search& search_;
  std::set<fs::path> named_, searched_;
  int passed_over_ = 0;
};

}  // namespace

// A name that starts with a dot is rsync's while it copies, or holds another system's attributes.
// People keep their own notes of an audit under the endings of text.
Kind kind_of(const fs::path& path) {
  const std::string name = lowercase(path.filename().string()), ending = fs::path(name).extension();
  const bool hidden = name.starts_with('.');
  if (name.starts_with("._")) return Kind::kOther;
  if (path.extension() == kExtension) return Kind::kWork;
  if (ending == kHeartbeatExtension) return Kind::kHeartbeat;
  const bool is_notes =
      !ending.empty() && contains(".log.txt.md.csv.tsv.json.sh.out.err.", ending + ".");
  const auto has_ending = [&](std::string_view own) {
    return ending == own || (!hidden && !is_notes && contains(name, own));
  };
  return has_ending(kAuditExtension)     ? Kind::kAudit
         : has_ending(kDiscardExtension) ? Kind::kDiscard
                                         : Kind::kOther;
}

fs::file_type type_of(const fs::path& path) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (!error || type == fs::file_type::not_found) return type;
  if (error == std::errc::permission_denied || error == std::errc::too_many_symbolic_link_levels ||
      error == std::errc::filename_too_long)
    throw std::invalid_argument("cannot use " + path.string() + ": " + error.message());
  throw std::system_error(error, "cannot reach " + path.string());
}

std::optional<std::uintmax_t> size_by_opening(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return std::nullopt;
  const off_t size = lseek(descriptor, 0, SEEK_END);
  close(descriptor);
  return size;
}

void find_files(const std::vector<fs::path>& paths, const Search& search) {
  Finder finder(paths, search);
  for (std::set<fs::path> taken; const fs::path& path : paths) {
    if (taken.insert(plain(path)).second) finder.take(path);
  }
  finder.finish();
}

}  // namespace nqueens::checkpoint

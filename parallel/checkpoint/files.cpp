#include "parallel/checkpoint/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <set>
#include <stdexcept>

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

bool is_users_fault(std::error_code error) {
  return error == std::errc::permission_denied || error == std::errc::no_such_file_or_directory ||
         error == std::errc::too_many_symbolic_link_levels || error == std::errc::filename_too_long;
}

std::string folder_of(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path().string() : ".";
}

/// One name in a folder. It is far smaller than a path, and a folder may hold very many.
struct Listed {
  std::string name;
  fs::file_type type;  ///< a link is not followed
};

fs::file_type type_in_listing(const fs::directory_entry& entry) {
  std::error_code gone;
  if (entry.is_symlink(gone)) return fs::file_type::symlink;
  if (entry.is_directory(gone)) return fs::file_type::directory;
  return entry.is_regular_file(gone) ? fs::file_type::regular : fs::file_type::unknown;
}

/// Lists a whole folder before any file is read, so that a file which is renamed meanwhile shows as
/// missing. A folder that has gone is taken to be empty.
std::vector<Listed> entries_of(const fs::path& folder, const Search& search) {
  std::vector<Listed> entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error))
    entries.push_back({at->path().filename(), type_in_listing(*at)});
  if (error && error != std::errc::no_such_file_or_directory)
    search.note_fault(fault_in_opening(folder, error));
  return entries;
}

bool is_file(const fs::path& path) {
  std::error_code unknown;
  return fs::is_regular_file(path, unknown);
}

bool holds_work(const fs::path& folder, const Search& search) {
  return std::ranges::any_of(entries_of(folder, search), [&](const Listed& entry) {
    const fs::path path = folder / entry.name;
    return is_file(path) && kind_of_file(path) == Kind::kWork;
  });
}

class Finder {
 public:
  explicit Finder(const Search& search) : search_(search) {}

  void take_named_file(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::is_symlink(path) ? fs::canonical(path, error) : path;
    if (error || !fs::is_regular_file(real)) {
      search_.visit({.path = path});
      return;
    }
    const std::string folder = folder_of(real);
    bring_folder(folder, search_.visit({real, Role::kNamed, folder, folder}));
  }

  void walk(const fs::path& folder, const std::string& checkpoint, Role role) {
    if (!is_first_visit(folder)) return;
    for (const auto& [name, type] : entries_of(folder, search_)) {
      // A disk that is mounted as the checkpoint has this folder, which only root may open.
      if (name == "lost+found") continue;
      if (type == fs::file_type::symlink) {
        follow_link(folder / name, checkpoint, role);
      } else if (type == fs::file_type::directory) {
        walk(folder / name, checkpoint, role);
      } else if (type == fs::file_type::regular) {
        search_.visit({folder / name, role, folder, checkpoint});
      }
    }
  }

  /// Reads the folders that the named and the linked files have brought.
  void read_evidence() {
    std::vector<std::string> beside_records;
    for (const std::string& folder : homes_of_records_) {
      if (holds_work(folder, search_)) {
        homes_.push_back(folder);
      } else {
        beside_records.push_back(folder);
      }
    }
    for (; !homes_.empty(); homes_.pop_front())
      walk(homes_.front(), homes_.front(), Role::kEvidence);
    for (const std::string& folder : beside_records) {
      if (is_first_visit(folder)) find_findings(folder, search_);
    }
  }

 private:
  bool is_first_visit(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(folder, error);
    return error || visited_.insert(real).second;
  }

  void bring_folder(const std::string& folder, Kind kind) {
    if (kind == Kind::kRecord) {
      homes_of_records_.insert(folder);
    } else if (kind != Kind::kStranger) {
      homes_.push_back(folder);
    }
  }

  void follow_link(const fs::path& link, const std::string& checkpoint, Role role) {
    std::error_code error;
    const fs::path real = fs::canonical(link, error);
    if (error) {
      // Editors mark an open file with a hidden link that leads nowhere.
      const bool is_hidden = link.filename().string().starts_with('.');
      if (!is_hidden) search_.note_fault(fault_in_opening(link, error));
    } else if (fs::is_directory(real, error)) {
      walk(link, checkpoint, role);
    } else if (fs::is_regular_file(real, error)) {
      bring_folder(folder_of(real), search_.visit({real, role, folder_of(real), checkpoint}));
    }
  }

  const Search& search_;
  std::set<fs::path> visited_;
  std::deque<std::string> homes_;  ///< the folders in which named and linked files really lie
  std::set<std::string> homes_of_records_;
};

}  // namespace

void find_files(const std::vector<fs::path>& paths, const Search& search) {
  std::vector<fs::path> files;
  std::vector<fs::path> folders;
  for (const fs::path& path : paths) {
    const fs::file_type type = type_of(path);
    if (type == fs::file_type::not_found)
      throw std::invalid_argument("no such file or folder: " + path.string());
    auto& of_its_type = type == fs::file_type::directory ? folders : files;
    of_its_type.push_back(path);
  }
  // Files come first, since a record that is met in a folder is passed over.
  Finder finder(search);
  for (const fs::path& file : files) finder.take_named_file(file);
  for (const fs::path& folder : folders) finder.walk(folder, folder, Role::kInFolder);
  finder.read_evidence();
}

void find_findings(const fs::path& folder, const Search& search) {
  for (const Listed& entry : entries_of(folder, search)) {
    const fs::path path = folder / entry.name;
    if (!is_file(path)) continue;
    if (is_finding(kind_by_name(path)) || is_finding(kind_of_file(path)))
      search.visit({path, Role::kEvidence, folder, folder});
  }
}

std::exception_ptr fault_in_opening(const fs::path& path, std::error_code error) {
  if (!is_users_fault(error))
    return std::make_exception_ptr(std::system_error(error, "cannot read " + path.string()));
  return std::make_exception_ptr(
      LostFile("cannot open " + path.string() + " (" + error.message() +
               "), so there is no total; make it readable, or move it out of the checkpoint"));
}

fs::file_type type_of(const fs::path& path) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (!error || type == fs::file_type::not_found) return type;
  if (is_users_fault(error))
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

}  // namespace nqueens::checkpoint

#include "parallel/checkpoint/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "parallel/checkpoint/journal.hpp"

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

/// rsync keeps what it is copying under a name that starts with a dot.
bool is_named_like_work(const fs::path& path) {
  const std::string name = path.filename();
  return !name.starts_with('.') && name.find(kExtension) != std::string::npos;
}

/// Looks at its first thousand entries.
bool holds_work(const fs::path& folder) {
  std::error_code error;
  fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                         error);
  for (int seen = 0; !error && entry != fs::end(entry) && seen < 1000;
       ++seen, entry.increment(error)) {
    if (is_named_like_work(entry->path())) return true;
  }
  return false;
}

void visit_discards(const fs::path& folder, const std::function<void(const fs::path&)>& visit) {
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == kDiscardExtension) visit(entry);
  }
}

void require_existing(const fs::path& path) {
  std::error_code error;
  if (fs::exists(path, error)) return;
  throw std::invalid_argument(error ? "cannot use " + path.string() + ": " + error.message()
                                    : "no such file or folder: " + path.string());
}

fs::path plain(const fs::path& path) {
  return (fs::absolute(path) / "").lexically_normal().parent_path();
}

}  // namespace

std::optional<std::uintmax_t> size_by_opening(const fs::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return std::nullopt;
  const off_t size = lseek(descriptor, 0, SEEK_END);
  close(descriptor);
  return size;
}

void for_each_file(const std::vector<fs::path>& paths,
                   const std::function<void(const fs::path&)>& visit,
                   const std::function<void(const std::string&)>& warn) {
  constexpr int kMostWarnings = 10;
  std::set<fs::path> named, done, searched;
  for (const fs::path& path : paths) {
    require_existing(path);
    named.insert(plain(path));
  }
  int passed_over = 0;
  const auto pass_over = [&](const fs::path& path, const char* why) {
    if (++passed_over <= kMostWarnings) warn(path.string() + " is passed over: " + why);
  };
  const auto look_at = [&](const fs::directory_entry& entry) {
    if (paths.size() > 1 && named.contains(plain(entry))) return;
    std::error_code error;  // a link may loop, or lead nowhere
    const fs::path extension = entry.path().extension();
    if ((extension == kExtension || extension == kAuditExtension ||
         extension == kHeartbeatExtension || extension == kDiscardExtension) &&
        entry.is_regular_file(error))
      return visit(entry);
    if (!warn) return;
    if (entry.is_directory(error)) {
      if (holds_work(entry)) pass_over(entry, "checkpoint files in a subfolder are not read");
    } else if (is_named_like_work(entry)) {
      pass_over(entry, "only plain files whose names end in .jsonl are read");
    }
  };
  for (const fs::path& path : paths) {
    if (!done.insert(plain(path)).second) continue;
    if (fs::is_directory(path)) {
      std::for_each(fs::directory_iterator(path), fs::directory_iterator(), look_at);
      continue;
    }
    visit(path);
    if (path.extension() == kExtension && searched.insert(plain(path).parent_path()).second)
      visit_discards(plain(path).parent_path(), visit);
  }
  if (passed_over > kMostWarnings)
    warn(std::to_string(passed_over) + " paths in all are passed over");
}

}  // namespace nqueens::checkpoint

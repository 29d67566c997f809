#include "parallel/checkpoint/folder.hpp"

#include <set>
#include <stdexcept>

#include "parallel/checkpoint/format.hpp"

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

bool is_named_like_work(const fs::path& path) {
  return path.filename().string().find(kExtension) != std::string::npos;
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

fs::path plain(const fs::path& path) {
  return (fs::absolute(path) / "").lexically_normal().parent_path();
}

}  // namespace

void for_each_file(const std::vector<fs::path>& paths,
                   const std::function<void(const fs::path&)>& visit,
                   const std::function<void(const std::string&)>& warn) {
  constexpr int kMostWarnings = 10;
  std::set<fs::path> named, done;
  for (const fs::path& path : paths) {
    if (!fs::exists(path)) throw std::invalid_argument("no such file or folder: " + path.string());
    named.insert(plain(path));
  }
  int passed_over = 0;
  const auto pass_over = [&](const fs::path& path, const char* why) {
    if (++passed_over <= kMostWarnings) warn(path.string() + " is passed over: " + why);
  };
  const auto look_at = [&](const fs::directory_entry& entry) {
    if (paths.size() > 1 && named.contains(plain(entry))) return;
    if (entry.is_directory()) {
      if (holds_work(entry)) pass_over(entry, "checkpoint files in a subfolder are not read");
    } else if (entry.path().extension() == kExtension && entry.is_regular_file()) {
      visit(entry);
    } else if (is_named_like_work(entry)) {
      pass_over(entry, "only plain files whose names end in .jsonl are read");
    }
  };
  for (const fs::path& path : paths) {
    if (!done.insert(plain(path)).second) continue;
    if (!fs::is_directory(path)) {
      visit(path);
      continue;
    }
    for (const fs::directory_entry& entry : fs::directory_iterator(path)) look_at(entry);
  }
  if (passed_over > kMostWarnings)
    warn(std::to_string(passed_over) + " paths in all are passed over");
}

}  // namespace nqueens::checkpoint

#include "parallel/checkpoint/reader.hpp"

#include <algorithm>
#include <cerrno>
#include <istream>
#include <system_error>

#include "parallel/checkpoint/unpacked.hpp"

namespace nqueens::checkpoint {

namespace fs = std::filesystem;

namespace {

/// rsync and this program's own writers both fill a file under a hidden name, and then rename it.
bool is_draft(const fs::path& path) {
  return path.filename().string().starts_with('.') && kind_by_name(path) == Kind::kStranger;
}

}  // namespace

Search Reader::search(const Stop& stop) {
  return {.visit = [this, &stop](const Found& found) { return read_file(found, stop); },
          .note_fault = [this](std::exception_ptr fault) { fault_ = std::move(fault); }};
}

// A file that has gone since it was listed has probably taken its last name. NFS calls such a file
// stale, and one that a copy has replaced. Either way the folder is listed again.
void Reader::read(const std::vector<fs::path>& paths) {
  constexpr int kMostTries = 3;
  const Stop stop(parser_.resources.stop);
  ++readings_;
  for (int tries = 0; tries < kMostTries; ++tries) {
    has_missed_a_file_ = false;
    fault_ = nullptr;
    find_files(paths, search(stop));
    if (!has_missed_a_file_) break;
  }
  if (readings_ == 1) check_whole();
}

void Reader::read(std::istream& stream, const fs::path& path) {
  Cursor cursor;
  parser_.read(stream, {path}, cursor, Stop(parser_.resources.stop));
}

void Reader::read_findings(const fs::path& folder) {
  const Stop never;
  if (!folder.empty() && type_of(folder) == fs::file_type::directory)
    find_findings(folder, search(never));
}

void Reader::read_own(const fs::path& path) {
  read_file({path, Role::kInFolder, path.parent_path(), path.parent_path()}, Stop());
}

void Reader::check_whole() const {
  if (fault_) std::rethrow_exception(fault_);
}

Kind Reader::read_file(const Found& found, const Stop& stop) {
  stop.check();
  const fs::path& path = found.path;
  if (path.extension() == kHeartbeatExtension && pulses_.read(path, readings_ == 1))
    return Kind::kStranger;
  File& file = files_[std::hash<std::string>()(path.lexically_normal().native())];
  try {
    read_new_lines(found, file, stop);
    file.reading = readings_;
  } catch (const LostFile&) {
    file = {};
    if (!is_draft(path)) fault_ = std::current_exception();
  } catch (const std::system_error& failure) {
    const int code = failure.code().value();
    has_missed_a_file_ = has_missed_a_file_ || code == ENOENT || code == ESTALE;
    if (code != ENOENT && !is_draft(path)) fault_ = fault_in_opening(path, failure.code());
  }
  return file.cursor.kind;
}

void Reader::read_new_lines(const Found& found, File& file, const Stop& stop) {
  if (file.reading != 0) {
    // Only a file that may still grow is worth the cost of asking the server for its true size.
    const bool is_closed = file.cursor.source != nullptr && file.cursor.source->closed;
    std::error_code gone;
    const std::uintmax_t size = is_closed ? fs::file_size(found.path, gone)
                                          : size_by_opening(found.path).value_or(UINTMAX_MAX);
    if (size <= file.size) return;
  }
  Unpacked bytes(found.path);
  std::istream stream(&bytes);
  parser_.read(stream, found, file.cursor, stop);
  if (bytes.is_broken() && file.cursor.kind != Kind::kStranger) lose(found.path, file.cursor.kind);
  file.size = bytes.file_size();
  check_memory();
}

bool Reader::has_lost_a_file(const Account& account) const {
  std::set<const Source*> found;
  for (const auto& [path, file] : files_) {
    if (file.cursor.account == &account && file.reading == readings_)
      found.insert(file.cursor.source);
  }
  return std::ranges::any_of(account.sources, [&](const auto& entry) {
    return entry.second.is_work() && entry.second.receipts > 0 && !found.contains(&entry.second);
  });
}

void Reader::check_memory() const {
  constexpr std::size_t kProgram = std::size_t{8} << 20;
  constexpr std::size_t kPerSource = 2 * sizeof(Source), kPerFile = 224;
  const std::size_t used = kProgram + kPerSource * evidence().sources() + kPerFile * files_.size();
  const std::size_t cap = parser_.resources.memory;
  if (cap != 0 && used > cap) {
    throw std::invalid_argument(
        "the memory cap is too small for a checkpoint of so many files: it holds over " +
        std::to_string(files_.size() - 1));
  }
}

Reader read_existing(const std::vector<fs::path>& paths, const Resources& resources,
                     const std::optional<Problem>& only) {
  Filter wanted;
  if (only) wanted = [only](const Problem& problem) { return problem == *only; };
  Reader reader(resources, wanted);
  reader.read(paths);
  if (!reader.evidence().accounts().empty()) return reader;
  throw std::invalid_argument("no readable checkpoint file (*.jsonl) or record" +
                              (only ? " of " + name_of(*only) : "") + " in " +
                              (paths.size() == 1 ? paths[0].string() : "those paths"));
}

}  // namespace nqueens::checkpoint

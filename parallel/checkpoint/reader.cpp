#include "parallel/checkpoint/reader.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <system_error>

#include "parallel/checkpoint/files.hpp"

namespace nqueens::checkpoint {

namespace fs = std::filesystem;

// A file that has gone since it was listed has probably taken its last name. NFS calls such a file
// stale, and one that a copy has replaced. Either way the folder is listed again.
void Reader::read(const std::vector<fs::path>& paths) {
  const Stop stop(parser_.resources.stop);
  const bool first = ++readings_ == 1;
  for (int tries = 0, gone = 1; gone > 0 && tries < 3; ++tries) {
    gone = 0, fault_ = nullptr;
    const auto visit = [&](const fs::path& file, Reach reach) {
      if (kind_of(file) == Kind::kHeartbeat) return pulses_.read(file, first);
      gone += read_file(file, reach, stop) ? 0 : 1;
    };
    find_files(paths, {visit, first && tries == 0 ? parser_.resources.warning : nullptr, first});
  }
  if (first) check_whole();
}

void Reader::check_whole() const {
  if (fault_) std::rethrow_exception(fault_);
}

void Reader::read_audits(const fs::path& folder) {
  const auto visit = [&](const fs::path& file, Reach) {
    if (is_finding(kind_of(file))) read_file(file, Reach::kBeside);
  };
  if (!folder.empty() && type_of(folder) == fs::file_type::directory)
    find_files({folder}, {.visit = visit, .subfolders = false});
}

bool Reader::read_file(const fs::path& path, Reach reach, const Stop& stop) {
  stop.check();
  File& file = files_[std::hash<std::string>()(path.native())];
  std::error_code error;
  const bool may_grow = file.cursor.source == nullptr || !file.cursor.source->closed;
  // A pipe, or a file that has gone, has the greatest size.
  const std::uintmax_t size = file.reading == 0 ? UINTMAX_MAX
                              : may_grow        ? size_by_opening(path).value_or(UINTMAX_MAX)
                                                : fs::file_size(path, error);
  try {
    if (size > file.size) {
      std::ifstream stream(path, std::ios::binary);
      if (!stream)
        throw std::system_error(errno, std::generic_category(), "cannot read " + path.string());
      parser_.read(stream, path, reach, file.cursor, stop);
      // It may have been replaced by a shorter copy meanwhile, and so is only as long as was read.
      stream.clear();
      file.size = std::min<std::uintmax_t>(size, stream.seekg(0, std::ios::end).tellg());
      check_memory();
    }
  } catch (const LostFinding&) {
    file = {}, fault_ = std::current_exception();
  } catch (const std::system_error& failure) {
    const int code = failure.code().value();
    if (code != ENOENT && code != ESTALE) throw;
    if (code == ESTALE || fs::is_symlink(path, error)) fault_ = std::current_exception();
    return false;
  }
  file.reading = readings_;
  return true;
}

void Reader::read(std::istream& stream, const fs::path& path) {
  Cursor cursor;
  parser_.read(stream, path, Reach::kNamed, cursor, Stop(parser_.resources.stop));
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
  constexpr std::size_t kProgram = std::size_t{8} << 20, kPerSource = 2 * sizeof(Source),
                        kPerFile = 96;
  const std::size_t cap = parser_.resources.memory;
  if (cap != 0 && kProgram + kPerSource * evidence().sources() + kPerFile * files_.size() > cap) {
    throw std::invalid_argument(
        "the memory cap is too small for a checkpoint of so many files: it holds over " +
        std::to_string(files_.size() - 1));
  }
}

Reader read_existing(const std::vector<fs::path>& paths, const Resources& resources,
                     const std::optional<Problem>& only) {
  Reader reader(resources, [only](const Problem& problem) { return !only || problem == *only; });
  reader.read(paths);
  if (!reader.evidence().accounts().empty()) return reader;
  throw std::invalid_argument("no readable checkpoint file (*.jsonl) or record" +
                              (only ? " of " + name_of(*only) : "") + " in " +
                              (paths.size() == 1 ? paths[0].string() : "those paths"));
}

}  // namespace nqueens::checkpoint

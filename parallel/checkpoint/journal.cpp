#include "parallel/checkpoint/journal.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <ctime>
#include <random>
#include <system_error>
#include <utility>

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

std::string file_name(const Header& header) {
  std::string host = header.site.host.substr(0, 64);
  std::ranges::replace_if(
      host, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  return "n" + std::to_string(header.scheme.problem.size()) + "-" + header.scheme.plan + "-" +
         host + "-" + header.file + std::string(kExtension);
}

/// Makes a new file's name durable. Some file systems cannot sync a folder, and need not.
void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

/// The errno of the first failure, or 0.
int write_and_sync(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return errno;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return fdatasync(descriptor) == 0 ? 0 : errno;
}

}  // namespace

std::string random_id() {
  std::random_device device;
  std::string id(16, '0');
  for (char& digit : id) digit = "0123456789abcdef"[device() % 16];
  return id;
}

Journal::Journal(const fs::path& folder, Header header) {
  header.file = random_id();
  header.started = utc_text(std::time(nullptr));
  path_ = folder / file_name(header);
  const std::string line = seal(to_json(header), 0);
  header_checksum_ = verified_checksum({line.data(), line.size() - 1}, 0).value();
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot create " + folder.string());
  write(line, O_CREAT | O_EXCL);
  beat();
  sync_folder(folder);
}

Journal::~Journal() { unlink(heartbeat_of(path_).c_str()); }

fs::path heartbeat_of(fs::path file) { return file.replace_extension(".running"); }

// No result depends on it, so failures are ignored.
void Journal::beat() {
  const Life life = life_.exchange(Life::kQuiet);
  if (life == Life::kEnded) unlink(heartbeat_of(path_).c_str());
  if (life != Life::kHeard) return;
  const int descriptor = open(heartbeat_of(path_).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) return;
  futimens(descriptor, nullptr);
  close(descriptor);
}

void Journal::add(const Record& record) {
  const std::string line = seal(to_json(record), header_checksum_);
  const std::scoped_lock lock(unsaved_mutex_);
  unsaved_ += line;
}

void Journal::save() {
  const std::scoped_lock one_writer(file_mutex_);
  beat();
  std::unique_lock lock(unsaved_mutex_);
  const std::string text = std::exchange(unsaved_, {});
  lock.unlock();
  // After a failure the file may end in half a line, which must stay its last.
  if (text.empty() || std::exchange(failed_, true)) return;
  write(text, 0);
  failed_ = false;
}

// The file is opened for each write: a run of many ranks then needs no more descriptors than a run
// of one, and notices if its file has been removed.
void Journal::write(std::string_view text, int flags) const {
  const int descriptor = open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0666);
  int error = descriptor < 0 ? errno : write_and_sync(descriptor, text);
  if (descriptor >= 0 && close(descriptor) != 0 && error == 0) error = errno;
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot write " + path_.string());
  }
}

}  // namespace nqueens::checkpoint

#include "parallel/checkpoint/journal.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cassert>
#include <cctype>
#include <cerrno>
#include <ctime>
#include <fstream>
#include <random>
#include <system_error>
#include <utility>

#include "parallel/checkpoint/files.hpp"
#include "parallel/host/build.hpp"
#include "parallel/host/machine.hpp"

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

std::string file_stem(const Header& header) {
  std::string host = header.site.host.substr(0, 64);
  std::ranges::replace_if(
      host, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-'; }, '_');
  // One audit may leave different receipts in several folders, which may later be joined.
  if (header.method == Method::kAudit) host += "-" + random_id().substr(0, 4);
  return "n" + std::to_string(header.scheme.problem.size()) + "-" + header.scheme.plan + "-" +
         host + "-" + header.file;
}

/// Makes a new file's name durable. Some file systems cannot sync a folder, and need not.
void sync_folder(const fs::path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

// The file is opened for each write, so a run of many ranks needs no more descriptors than a run of
// one.
void append(const fs::path& path, std::string_view text, bool sync, int flags = 0) {
  const int descriptor = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | flags, 0666);
  int error = descriptor < 0 ? errno : 0;
  while (error == 0 && !text.empty()) {
    const ssize_t written = ::write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) error = errno;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  if (error == 0 && sync && fdatasync(descriptor) != 0) error = errno;
  if (descriptor >= 0 && close(descriptor) != 0 && error == 0) error = errno;
  if (error != 0)
    throw std::system_error(error, std::generic_category(), "cannot write " + path.string());
}

void write_whole(const fs::path& path, std::string_view text) {
  const fs::path draft = path.parent_path() / ("." + random_id());
  append(draft, text, /*sync=*/true, O_CREAT | O_EXCL);
  fs::rename(draft, path);
  sync_folder(path.parent_path());
}

Checksum checksum_in(std::string_view header_line) {
  return verified_checksum(header_line.substr(0, header_line.size() - 1), 0).value();
}

}  // namespace

std::string random_id() {
  std::random_device device;
  return hex_digits(std::uint64_t{device()} << 32 | device());
}

Site this_site(Simd simd, int threads) {
  return {.host = host_name(),
          .program = version(),
          .simd = std::string(name_of(simd)),
          .threads = threads,
          .commit = build::kCommit,
          .processor = cpu_name(),
          .compiler = build::kCompiler};
}

std::vector<Site> sites_of(const Resources& resources) {
  const int cards = std::max<int>(resources.gpus.size(), 1);
  std::vector sites(cards, this_site(resources.simd, resources.threads / cards));
  for (std::size_t i = 0; i < resources.gpus.size(); ++i) {
    sites[i].gpu = resources.gpus[i]->model;
    sites[i].gpu_id = resources.gpus[i]->id;
  }
  return sites;
}

void write_discards(const fs::path& folder, std::vector<Discard> discards) {
  assert(!discards.empty());
  std::string lines;
  for (Discard& discard : discards) {
    discard.lines = discards.size();
    lines += seal(to_json(discard), 0);
  }
  write_whole(folder / (random_id() + std::string(kDiscardExtension)), lines);
}

Journal::Journal(const fs::path& folder, Header header)
    : header_(std::move(header)),
      extension_(header_.method == Method::kAudit ? kAuditExtension : kExtension) {
  if (header_.file.empty()) header_.file = random_id();
  header_.started = utc_text(std::time(nullptr));
  stem_ = folder / file_stem(header_);
  header_line_ = seal(to_json(header_), 0);
  header_checksum_ = checksum_in(header_line_);
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw std::system_error(error, "cannot create " + folder.string());
  start_part(0);
}

Journal::~Journal() { unlink(heartbeat().c_str()); }

fs::path Journal::part(int number) const {
  return stem_.string() + (number > 1 ? "-" + std::to_string(number) : "") + std::string(kGrowing) +
         extension_;
}

fs::path Journal::heartbeat() const { return part(1).replace_extension(kHeartbeatExtension); }

bool Journal::is_lost() const { return !size_by_opening(part(part_)); }

void Journal::start_part(std::size_t first_receipt) {
  append(part(part_ + 1), header_line_, /*sync=*/true, O_CREAT | O_EXCL);
  sync_folder(stem_.parent_path());
  ++part_;
  bytes_ = header_line_.size();
  first_ = first_receipt;
  saved_ = first_receipt;
}

// No result depends on a heartbeat, so failures are ignored. The file is overwritten and then cut
// to length, so that no reader finds it empty.
void Journal::beat(Heartbeat beat) {
  const Life life = life_.exchange(Life::kQuiet);
  if (life == Life::kEnded) unlink(heartbeat().c_str());
  if (life != Life::kHeard) return;
  beat.file = header_.file;
  beat.process = getpid();
  const std::string line = seal(to_json(beat), 0);
  const int descriptor = open(heartbeat().c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) return;
  if (const ssize_t written = ::write(descriptor, line.data(), line.size()); written > 0)
    std::ignore = ftruncate(descriptor, written);
  ::close(descriptor);
}

void Journal::add(const Receipt& receipt) {
  assert(receipt.piece < header_.scheme.pieces);
  const std::scoped_lock lock(receipts_mutex_);
  receipts_.push_back(receipt);
}

// If the file has gone, or an old copy has replaced it, what it lacks goes to a new part.
void Journal::start_part_if_changed() {
  const std::optional<std::uintmax_t> size = size_by_opening(part(part_));
  if (!size) return start_part(0);
  if (*size == bytes_) return;
  std::ifstream old_copy(part(part_), std::ios::binary);
  const auto lines = std::count(std::istreambuf_iterator(old_copy), {}, '\n');
  const auto receipts = static_cast<std::size_t>(std::max<std::ptrdiff_t>(lines - 1, 0));
  start_part(std::min(first_ + receipts, saved_));
}

// Returns the next few, so that `add` never waits long for the lock.
std::vector<Receipt> Journal::unsaved_receipts() {
  constexpr std::size_t kAtOnce = 10'000;
  const std::scoped_lock lock(receipts_mutex_);
  assert(saved_ <= receipts_.size());
  const std::size_t end = std::min(receipts_.size(), saved_ + kAtOnce);
  return {receipts_.begin() + static_cast<std::ptrdiff_t>(saved_),
          receipts_.begin() + static_cast<std::ptrdiff_t>(end)};
}

void Journal::save(bool sync) {
  const std::scoped_lock one_writer(file_mutex_);
  // After a failure the file may end in half a line, which must stay its last.
  if (failed_) return;
  failed_ = true;  // until this save has ended well
  start_part_if_changed();
  for (auto some = unsaved_receipts(); !some.empty(); some = unsaved_receipts()) {
    std::string text;
    for (const Receipt& receipt : some) text += seal(to_json(receipt), header_checksum_);
    append(part(part_), text, /*sync=*/false);
    saved_ += some.size();
    bytes_ += text.size();
    synced_ = false;
  }
  if (sync && !synced_) {
    append(part(part_), "", /*sync=*/true);
    synced_ = true;
  }
  failed_ = false;
}

// The last header of an audit says how many receipts follow it.
void Journal::close_audit(const fs::path& last) {
  header_.receipts = receipts_.size();
  std::string text = seal(to_json(header_), 0);
  const Checksum start = checksum_in(text);
  for (const Receipt& receipt : receipts_) text += seal(to_json(receipt), start);
  write_whole(last, text);
  ++part_;
}

fs::path Journal::close() {
  fs::path last = stem_.string() + extension_;
  for (;;) {
    save();
    if (failed_) return part(part_);
    if (header_.method == Method::kAudit) {
      close_audit(last);
      break;
    }
    if (first_ == 0) {
      fs::rename(part(part_), last);
      if (size_by_opening(last) == bytes_) break;
    }
    start_part(0);
  }
  sync_folder(stem_.parent_path());
  for (int number = 1; number < part_; ++number) unlink(part(number).c_str());
  return last;
}

}  // namespace nqueens::checkpoint

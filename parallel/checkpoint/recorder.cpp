#include "parallel/checkpoint/recorder.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace nqueens::checkpoint {

Recorder::Recorder(std::filesystem::path folder, Header header, std::vector<Discard> failures,
                   const Resources& resources)
    : folder_(std::move(folder)),
      header_(std::move(header)),
      failures_(std::move(failures)),
      resources_(resources) {
  add_sites(sites_of(resources));
  own_sites_ = static_cast<int>(journals_.size());
  check_folder();
}

int Recorder::add_sites(const std::vector<Site>& sites) {
  for (const Site& site : sites) {
    Header header = header_;
    header.site = site;
    for (const Discard& failure : failures_) {
      if (failure.failed_gpu.gpu_id == site.gpu_id) header.after_failures.push_back(failure.file);
    }
    header.file = journals_.empty() ? header.run : "";
    journals_.emplace_back(folder_, header);
  }
  return static_cast<int>(journals_.size() - sites.size());
}

void Recorder::record_failed_self_test(int site) {
  const Header& header = journal_of(site).header();
  assert(!header.site.gpu_id.empty());
  write_discards(folder_, {{.file = header.file, .failed_gpu = header.site}});
}

// A folder that has gone is not made again, since it may have been a disk that is now unmounted.
void Recorder::check_folder() {
  struct stat about {};
  if (stat(folder_.c_str(), &about) != 0) {
    const int error = errno;
    throw std::system_error(
        error, std::generic_category(),
        "the checkpoint folder " + folder_.string() +
            (error == ENOENT ? " has been removed or moved" : " cannot be reached") +
            ", so this run can save nothing more");
  }
  const std::uint64_t before = std::exchange(inode_, about.st_ino);
  if (before == 0 || (before == inode_ && !journals_.front().is_lost())) return;
  resources_.warn("the checkpoint folder " + folder_.string() +
                  " has been replaced, or this run's file removed; the run's work is saved again");
}

// A kill may be moments away, so every file is written before any is synced.
void Recorder::save(bool sync) {
  const std::scoped_lock lock(mutex_);
  check_folder();
  for (Journal& journal : journals_) journal.save(/*sync=*/false);
  if (!sync) return;
  for (Journal& journal : journals_) journal.save(/*sync=*/true);
}

void Recorder::publish(Heartbeat beat) {
  for (int site = 0; site < own_sites_; ++site) hear_from(site, /*ended=*/false);
  for (Journal& journal : journals_) {
    journal.beat(beat);
    // Only the first site's heartbeat has the run's claims and its rate.
    beat.claims.clear();
    beat.rate = 0;
  }
}

std::vector<std::filesystem::path> Recorder::close() {
  save(/*sync=*/false);
  std::vector<std::filesystem::path> files;
  for (Journal& journal : journals_) files.push_back(journal.close());
  return files;
}

}  // namespace nqueens::checkpoint

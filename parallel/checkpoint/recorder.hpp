// Writes what one run has to say to its checkpoint folder: a journal and a heartbeat for each of
// the processes, or of their GPUs, that compute for it.
#pragma once

#include <cassert>
#include <deque>
#include <mutex>

#include "parallel/checkpoint/journal.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens::checkpoint {

/// The functions throw std::system_error.
class Recorder {
 public:
  /// The calling process has the first sites. The file of site 0 has the run's name, by which the
  /// pool settles ties. `failures` are the failed self-tests that the folder already holds.
  Recorder(std::filesystem::path folder, Header header, std::vector<Discard> failures,
           const Resources& resources);

  /// Each site's results go to a file of its own, so that they can be set aside together. Sites are
  /// added before any work starts. It returns the number of the first.
  int add_sites(const std::vector<Site>& sites);

  void add(int site, const Receipt& receipt) { journal_of(site).add(receipt); }

  /// Sets aside all the work of the site's GPU: what this run and earlier ones have recorded, and
  /// what they still may.
  void record_failed_self_test(int site);

  /// Notes that a site is alive, or has `ended`, so that `status` can show which.
  void hear_from(int site, bool ended) { journal_of(site).note_life(ended); }

  /// Writes the receipts so far, and with `sync` waits until they are on the disk.
  void save(bool sync);

  /// Renews the heartbeat of each site that has been heard from.
  void publish(Heartbeat beat);

  /// Saves for the last time, and returns the files.
  std::vector<std::filesystem::path> close();

 private:
  Journal& journal_of(int site) {
    assert(0 <= site && site < std::ssize(journals_));
    return journals_[site];
  }
  void check_folder();

  std::filesystem::path folder_;
  Header header_;
  std::vector<Discard> failures_;
  const Resources& resources_;
  std::deque<Journal> journals_;
  int own_sites_ = 0;
  std::mutex mutex_;
  std::uint64_t inode_ = 0;  ///< the folder's, which changes if the folder is replaced
};

}  // namespace nqueens::checkpoint

// Hands out the pieces that a run must do, and takes in their values: sums them, records them in
// the checkpoint if there is one, and reports progress.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "parallel/checkpoint/folder.hpp"
#include "parallel/checkpoint/journal.hpp"
#include "parallel/checkpoint/pool.hpp"
#include "parallel/run/pieces.hpp"

namespace nqueens {

class Dispatcher final : public PieceQueue {
 public:
  /// With a folder, it hands out the pieces of those shards that no other run has finished or
  /// claimed. The calling process is site 0.
  explicit Dispatcher(const Job& job, checkpoint::Folder* folder = nullptr,
                      checkpoint::Shards shards = {});
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;
  ~Dispatcher() override;

  /// Another process that computes for this run. Each site's results go to a file of its own, so
  /// that they can be thrown out together. Sites are added before any work starts.
  int add_site(const checkpoint::Site& site);

  /// Nothing if no piece can be begun now. Unless `untaken` is 0, one may come later.
  std::optional<PieceId> take();
  [[nodiscard]] std::size_t untaken();

  std::vector<PieceId> take_run(std::size_t most, int threads, const Stop& stop) override;
  void finish(const PieceResult& result) override { finish(result, 0); }
  void finish(const PieceResult& result, int site);
  void tick() override;
  [[nodiscard]] bool needs_ticks() const override { return folder_ != nullptr; }

  /// Another site is alive, or has `ended`; `status` shows which.
  void hear_from(int site, bool ended);

  /// Puts every result so far on disk.
  void save();

  /// Saves for the last time, and has the folder read it.
  void close();

  // These are for when the work has ended.
  [[nodiscard]] std::size_t finished() const { return finished_; }
  [[nodiscard]] Count sum() const { return sum_; }
  [[nodiscard]] double cpu_seconds() const { return cpu_seconds_; }

 private:
  void strike(PieceId piece);
  void confer();
  void report_progress();

  Job job_;
  checkpoint::Folder* folder_;
  checkpoint::Header header_;
  std::deque<checkpoint::Journal> journals_;
  Stopwatch clock_;

  std::mutex mutex_;
  std::condition_variable changed_;
  checkpoint::Pool pool_;
  std::size_t finished_ = 0;
  Count sum_;
  double cpu_seconds_ = 0;
  std::vector<PieceId> unreported_;  ///< finished by any run since the last report of progress

  // Only `tick` uses these.
  double saved_at_ = 0;
  std::vector<bool> earlier_;  ///< by piece: finished before this run
  double effort_all_ = 0, effort_earlier_ = 0, effort_done_ = 0;
};

/// Computes all that the dispatcher hands out.
using Executor = std::function<void(const Job&, Dispatcher&)>;

/// The executor that uses this machine's threads alone.
void execute_here(const Job& job, Dispatcher& dispatcher);

}  // namespace nqueens

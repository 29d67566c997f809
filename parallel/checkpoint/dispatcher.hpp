// Hands out the pieces that a run must do, and takes in their values: sums them, records them in
// the checkpoint if there is one, and reports progress.
#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "parallel/checkpoint/journal.hpp"
#include "parallel/host/clock.hpp"
#include "parallel/run/pieces.hpp"

namespace nqueens {

class Dispatcher final : public PieceQueue {
 public:
  /// `earlier` pieces were finished by other runs, and only count towards progress. The calling
  /// process is site 0.
  Dispatcher(const Job& job, Batch batch, std::vector<PieceId> pending,
             std::vector<PieceId> earlier);

  /// Another process that computes for this run. Each site's results go to a file of its own, so
  /// that they can be thrown out together. Sites are added before any work starts.
  int add_site(const checkpoint::Site& site);

  std::optional<PieceId> take();
  std::vector<PieceId> take_run(std::size_t most, int threads) override;
  void finish(const PieceResult& result) override { finish(result, 0); }
  void finish(const PieceResult& result, int site);
  void tick() override;

  /// Another site is alive, or has `ended`; `status` shows which.
  void hear_from(int site, bool ended);

  /// Puts every result so far on disk.
  void save();

  [[nodiscard]] std::size_t untaken();

  // These are for when the work has ended.
  [[nodiscard]] std::size_t finished() const { return finished_; }
  [[nodiscard]] Count sum() const { return sum_; }
  [[nodiscard]] double cpu_seconds() const { return cpu_seconds_; }

 private:
  void report_progress();

  Job job_;
  Batch batch_;
  std::string run_id_ = batch_.checkpoint.empty() ? "" : checkpoint::random_id();
  std::vector<PieceId> pending_, earlier_;
  std::deque<checkpoint::Journal> journals_;
  Stopwatch clock_;

  std::mutex mutex_;
  std::size_t taken_ = 0, finished_ = 0;
  Count sum_;
  double cpu_seconds_ = 0;
  double effort_done_ = 0;

  // Only `tick` uses these.
  double saved_at_ = 0;
  std::optional<double> effort_pending_;
  double effort_earlier_ = 0;
};

/// Computes all that the dispatcher hands out.
using Executor = std::function<void(const Job&, Dispatcher&)>;

/// The executor that uses this machine's threads alone.
void execute_here(const Job& job, Dispatcher& dispatcher);

checkpoint::Site site_of(const Resources& resources);

}  // namespace nqueens

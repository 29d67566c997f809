// Hands out the pieces that a run must do, as its pool chooses them, and passes their values on: to
// the recorder if there is a checkpoint, and otherwise to a sum.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <vector>

#include "parallel/checkpoint/folder.hpp"
#include "parallel/checkpoint/recorder.hpp"
#include "parallel/run/meter.hpp"
#include "parallel/run/pieces.hpp"
#include "parallel/sharing/pool.hpp"

namespace nqueens {

class Dispatcher final : public PieceQueue {
 public:
  /// With a folder, it hands out the pieces of those shards that no other run has finished or
  /// claimed.
  explicit Dispatcher(const Job& job, checkpoint::Folder* folder = nullptr,
                      const checkpoint::Shards& shards = {});
  Dispatcher(const Dispatcher&) = delete;
  Dispatcher& operator=(const Dispatcher&) = delete;
  ~Dispatcher() override;

  /// Returns the next piece, or nothing if none can be begun now. One may come later, unless
  /// `untaken` is 0.
  std::optional<PieceId> take();
  [[nodiscard]] std::size_t untaken();

  std::optional<std::vector<PieceId>> take_stretch(std::size_t most, int threads) override;
  void finish(const PieceResult& result) override { finish(result, 0); }
  void finish(const PieceResult& result, int site);
  void distrust(int site) override;
  void tick() override;
  [[nodiscard]] bool needs_ticks() const override { return folder_ != nullptr; }
  Headway headway() override { return meter_.read(); }

  [[nodiscard]] bool has_distrusted_a_gpu() const { return has_distrusted_a_gpu_; }

  /// Returns the run's recorder, or null if there is no checkpoint.
  [[nodiscard]] checkpoint::Recorder* recorder() { return recorder_ ? &*recorder_ : nullptr; }

  /// What this run has finished. Read it only when the work has ended.
  struct Totals {
    std::size_t pieces = 0;
    Count sum{};
    double cpu_seconds = 0, gpu_seconds = 0;
  };
  [[nodiscard]] const Totals& totals() const { return totals_; }

 private:
  void strike(PieceId piece);
  void confer();

  Job job_;
  checkpoint::Folder* folder_;
  std::string name_;  ///< the run's id
  Stopwatch clock_;
  std::optional<checkpoint::Recorder> recorder_;
  Meter meter_;
  std::atomic<bool> has_distrusted_a_gpu_ = false;

  std::mutex mutex_;
  std::condition_variable changed_;
  checkpoint::Pool pool_;
  Totals totals_;

  double next_conference_ = 0, synced_at_ = 0;  ///< for `tick` alone
};

/// Computes all that the dispatcher hands out.
using Executor = std::function<void(const Job&, Dispatcher&)>;

/// The executor that uses this machine's threads alone.
void execute_here(const Job& job, Dispatcher& dispatcher);

}  // namespace nqueens

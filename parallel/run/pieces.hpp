// Computes the pieces of a plan on this machine's threads, wherever they come from.
#pragma once

#include <vector>

#include "core/engines/scheme.hpp"
#include "parallel/run/budget.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {

/// One count by one plan, on this machine.
struct Job {
  const Scheme& scheme;
  const Resources& resources;
  Budget budget;
};

struct PieceResult {
  PieceId piece = 0;
  Count value;
  double cpu_seconds = 0;
  int gpu = 0;             ///< its place among those of the resources
  double gpu_seconds = 0;  ///< its time on the GPU, over the threads that share that
};

/// Its functions are called from several threads at once.
class PieceQueue {
 public:
  virtual ~PieceQueue() = default;

  /// Up to `most` neighbouring pieces, or fewer as the work runs out among the threads; then none.
  /// It may wait.
  virtual std::vector<PieceId> take_stretch(std::size_t most, int threads, const Stop& stop) = 0;
  virtual void finish(const PieceResult& result) = 0;

  /// A GPU has failed a self-test, so the pieces that it has finished may be wrong.
  virtual void distrust(int gpu) = 0;

  /// If it `needs_ticks`, this is called every `kTickPeriod`.
  virtual void tick() {}
  [[nodiscard]] virtual bool needs_ticks() const { return false; }
  static constexpr std::chrono::milliseconds kTickPeriod{5};

  virtual Headway headway() { return {}; }
};

/// Runs until the queue is empty, and returns the search effort.
Work run_pieces(const Job& job, PieceQueue& queue);

/// The value that a checkpoint would record, with the units shared among the threads.
Count value_of_piece(const Plan& plan, const Resources& resources, PieceId piece);

}  // namespace nqueens

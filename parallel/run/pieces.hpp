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
  int gpu = 0;             ///< the place of its GPU among those of the resources
  double gpu_seconds = 0;  ///< its time on that GPU, divided by the threads that share the GPU
};

/// Gives out pieces and takes their results. Its functions are called from several threads at once.
class PieceQueue {
 public:
  virtual ~PieceQueue() = default;

  /// Returns up to `most` neighbouring pieces, and fewer as the work runs out among the threads.
  /// If none can be begun yet, it waits a moment and returns an empty list. At the end of the work
  /// it returns nothing.
  virtual std::optional<std::vector<PieceId>> take_stretch(std::size_t most, int threads) = 0;

  /// A thread has computed one more piece. Its result may still have to wait for a self-test.
  virtual void note_computed() {}

  /// Takes a result that may be trusted.
  virtual void finish(const PieceResult& result) = 0;

  /// A GPU has failed a self-test, so even its earlier results may be wrong.
  virtual void distrust(int gpu) = 0;

  /// If it `needs_ticks`, this is called every `kTickPeriod`.
  virtual void tick() {}
  [[nodiscard]] virtual bool needs_ticks() const { return false; }
  static constexpr std::chrono::milliseconds kTickPeriod{5};

  virtual Headway headway() { return {}; }
};

/// Runs until the queue is empty, and returns the search effort. A result from a GPU reaches the
/// queue only after that GPU has passed a further self-test.
Work run_pieces(const Job& job, PieceQueue& queue);

/// Computes one piece, with its units shared among the threads. The value is the one that a
/// checkpoint would record.
Count value_of_piece(const Plan& plan, const Resources& resources, PieceId piece);

}  // namespace nqueens

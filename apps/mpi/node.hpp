// How the ranks on one node share it.
#pragma once

#include <nqueens/nqueens.hpp>

namespace nqueens::app::mpi {

struct NodeShare {
  int ranks = 1;          ///< how many are on this node
  int ranks_on_mask = 1;  ///< the most ranks that share any one of this rank's CPUs
  int fewest_cpus = 0;    ///< the fewest CPUs that any rank may use

  /// The most CPUs that binding leaves idle on any node: its launcher may use them, and no rank
  /// may.
  int idle_cpus = 0;

  /// One of this rank's GPUs, and how many ranks of the node can use it.
  struct Card {
    std::size_t memory;
    int ranks;
  };
  std::vector<Card> cards{};

  /// Every rank must call this together. The GPUs are looked at only if `with_gpus`.
  static NodeShare survey(bool with_gpus = false);

  /// Divides the defaults for threads and memory among the ranks that would each take them whole.
  void apply(Options& options) const;
};

}  // namespace nqueens::app::mpi

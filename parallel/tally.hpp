// `tally` with the computing left to an executor, which is how MPI joins in.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/dispatcher.hpp"

namespace nqueens {

/// Prefixes and the reference engine have no plan, so they run here whatever the executor.
Report tally_with(const Executor& execute, int n, const Options& options, const Batch& batch,
                  Engines engines = planned_engines());

}  // namespace nqueens

// `tally` with the computing left to an executor, which is how MPI joins in.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/checkpoint/dispatcher.hpp"
#include "parallel/run/request.hpp"

namespace nqueens {

/// An empty executor computes on this machine, as does any count that has no plan.
Report tally_with(const Executor& execute, const Request& request, const Batch& batch);

}  // namespace nqueens

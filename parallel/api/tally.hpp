// `tally` with the computing left to an executor, which is how MPI joins in.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/run/request.hpp"
#include "parallel/sharing/dispatcher.hpp"

namespace nqueens {

/// An empty executor computes on this machine, as does any count that has no plan.
/// A caller with many problems passes the batch's `folder`, so that its files are read only once.
Report tally_with(const Executor& execute, const Request& request, const Batch& batch,
                  checkpoint::Folder* folder = nullptr);

}  // namespace nqueens

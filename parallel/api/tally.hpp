// Counts for a program: with the command that a checkpoint keeps, and with the computing left to an
// executor, which is how MPI joins in. An empty executor computes on this machine, and so does any
// count that has no plan.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/api/executor.hpp"
#include "parallel/run/request.hpp"

namespace nqueens {

/// Does what `tally` does, for one of the sizes of a command.
Report tally_asked(const Ask& ask, int n, const Options& options, const Batch& batch,
                   const Executor& execute);

/// Does what `tally` does, for a request that is already checked. A caller with many problems
/// passes the batch's `folder`, so that its files are read only once.
Report tally_with(const Executor& execute, const Request& request, const Batch& batch,
                  checkpoint::Folder* folder = nullptr);

/// Computes the pieces from `first` to `last` of the plan that the options name, and gives each the
/// value that a checkpoint would record.
void for_each_piece_value(int n, const Options& options, std::uint64_t first, std::uint64_t last,
                          const std::function<void(PieceId, Count)>& visit);

}  // namespace nqueens

// Every rank but 0: asks for pieces, computes them, and sends back their values.
#pragma once

#include <nqueens/nqueens.hpp>

#include "apps/mpi/channel.hpp"

namespace nqueens::app::mpi {

/// Serves jobs until it is dismissed. Failures go to rank 0, which reports them.
void work(Channel& channel, const Options& options);

}  // namespace nqueens::app::mpi

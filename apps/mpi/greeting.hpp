// The first thing that ranks do. Ranks of release 1.0 open with collective calls, which would hang
// or mix up their data, so no such call is made until rank 0 has heard from every rank.
//
// This exchange is the same in every release. Any other change to the messages raises kProtocol.
#pragma once

#include "apps/mpi/channel.hpp"

namespace nqueens::app::mpi {

inline constexpr int kProtocol = 3;

/// Returns if the ranks speak one protocol. Otherwise it names the others, and aborts the job.
void greet(Channel& channel, int protocol = kProtocol);

}  // namespace nqueens::app::mpi

// What a program needs in order to compute a count's pieces somewhere else, as nqueens-mpi does.
//
// It gives `tally_asked` an Executor. That takes pieces from the Dispatcher, and has them computed
// by `run_pieces` in other processes, each with a PieceQueue of its own. A Header carries the plan
// to those processes, and their Sites back.
#pragma once

#include "parallel/checkpoint/journal.hpp"
#include "parallel/run/ending.hpp"
#include "parallel/run/pieces.hpp"
#include "parallel/sharing/dispatcher.hpp"

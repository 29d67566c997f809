// The plain bitmask search, one board at a time: the second opinion on the vector kernel.
#pragma once

#include "core/board.hpp"
#include "core/count.hpp"
#include "core/stop.hpp"

namespace nqueens::dfs {

Count count_scalar(const Board& board, const Stop& stop = {});

}  // namespace nqueens::dfs

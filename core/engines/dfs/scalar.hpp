// The plain bitmask search, one board at a time: the second opinion on the vector kernel.
#pragma once

#include "core/basics/count.hpp"
#include "core/basics/stop.hpp"
#include "core/board/board.hpp"

namespace nqueens::dfs {

Count count_scalar(const Board& board, const Stop& stop = {});

}  // namespace nqueens::dfs

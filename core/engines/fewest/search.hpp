// A search for tight boards: it always fills the row or column that has the fewest squares left.
#pragma once

#include <memory>

#include "core/lanes/simd.hpp"
#include "core/plan/search.hpp"

namespace nqueens::fewest {

std::unique_ptr<BoardSearch> make_search(Simd simd);

/// The same count by plain recursion on boards.
Count count_plainly(const Board& board, const Stop& stop);

}  // namespace nqueens::fewest

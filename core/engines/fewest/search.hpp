// A search for tight boards: it always fills the row or column that has the fewest squares left.
#pragma once

#include <memory>

#include "core/lanes/simd.hpp"
#include "core/plan/search.hpp"

namespace nqueens::fewest {

std::unique_ptr<BoardSearch> make_search(Simd simd);

/// Counts the solutions by plain recursion on boards. Audits use it to check the search.
Count count_plainly(const Board& board, const Stop& stop);

}  // namespace nqueens::fewest

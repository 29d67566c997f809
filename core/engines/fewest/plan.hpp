// The rule by which the fewest plan cuts a board into pieces. docs/plans.md defines it in words.
#pragma once

#include "core/plan/branching.hpp"

namespace nqueens::fewest {

/// The free line with the fewest squares; of equals, a row before a column, and then the first.
/// Checkpoints rest on this, so it never changes. Searches and forecasts use `tightest_line`.
inline std::vector<Square> branch_of_plan_1(const Board& board) {
  const std::vector<FreeLine> lines = free_lines(board);
  return std::ranges::min(lines, {}, &FreeLine::size).squares();
}

}  // namespace nqueens::fewest

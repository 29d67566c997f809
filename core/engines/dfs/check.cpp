#include "core/engines/dfs/check.hpp"

#include "core/engines/dfs/plan.hpp"
#include "core/engines/dfs/scalar.hpp"
#include "core/engines/dfs/search.hpp"
#include "core/plan/branching.hpp"

namespace nqueens::dfs {

bool is_sound(Simd simd, int n) {
  const Board board = nearly_full_board(n);
  const Count expected = count_scalar(board);
  Search search(simd);
  if (search.count(board) != expected) return false;
  const bool goes_outwards = SubtaskPlan::fastest_order(n) == Order::kOutwards;
  return !goes_outwards || search.count_outwards(board) == expected;
}

}  // namespace nqueens::dfs

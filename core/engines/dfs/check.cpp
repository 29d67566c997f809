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
  return search.count(board) == expected && (SubtaskPlan::fastest_order(n) != Order::kOutwards ||
                                             search.count_outwards(board) == expected);
}

}  // namespace nqueens::dfs

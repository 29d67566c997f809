#include "core/dfs/check.hpp"

#include "core/branching.hpp"
#include "core/dfs/plan.hpp"
#include "core/dfs/scalar.hpp"
#include "core/dfs/search.hpp"

namespace nqueens::dfs {

bool is_sound(Simd simd, int n) {
  const Board board = nearly_full_board(n);
  const Count expected = count_scalar(board);
  Search search(simd);
  return search.count(board) == expected && (SubtaskPlan::fastest_order(n) != Order::kOutwards ||
                                             search.count_outwards(board) == expected);
}

}  // namespace nqueens::dfs

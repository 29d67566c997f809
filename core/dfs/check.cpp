#include "core/dfs/check.hpp"

#include "core/dfs/plan.hpp"
#include "core/dfs/scalar.hpp"
#include "core/dfs/search.hpp"

namespace nqueens::dfs {

// The outermost rows stay free, and with them the corner diagonals.
bool is_sound(Simd simd, int n) {
  constexpr int kFreeRows = 10;
  Random random(n);
  Search search(simd);
  for (Count expected; expected == 0;) {
    Board board(n);
    while (board.free_row_count() > kFreeRows && !board.is_dead()) {
      const int row = random_member(board.free_rows() & first_bits(n - 2) & ~3U, random);
      board.place(row, random_member(board.allowed(row), random));
    }
    if (board.is_dead()) continue;
    expected = count_scalar(board);
    const bool outwards = SubtaskPlan::fastest_order(n) == Order::kOutwards;
    if ((outwards ? search.count_outwards(board) : search.count(board)) != expected) return false;
  }
  return true;
}

}  // namespace nqueens::dfs

#include "core/board/symmetry.hpp"

#include <algorithm>
#include <utility>

namespace nqueens {
namespace {

/// The free row nearest the centre, whose squares attack the most.
int central_free_row(const Board& board) {
  const Mask in_top_half = board.free_rows() & first_bits((board.size() + 1) / 2);
  return static_cast<int>(std::bit_width(in_top_half)) - 1;
}

/// Visits the live boards that have one more queen and her images under the turn.
template <class Visit>
void for_each_orbit(const Board& board, Turn turn, const Visit& visit) {
  const int edge = board.size() - 1, first_row = central_free_row(board);
  for (const int first_column : Bits(board.allowed(first_row))) {
    Board child = board;
    int row = first_row, column = first_column;
    for (int quarter = 0; quarter < 4; ++quarter) {
      if (turn == Turn::kQuarter || quarter % 2 == 0) child.place(row, column);
      row = std::exchange(column, edge - row);
    }
    if (!child.is_dead()) visit(child);
  }
}

void add_subtasks(const Board& board, Turn turn, int depth, std::vector<Board>& subtasks) {
  if (depth == 0 || board.free_rows() == 0) return subtasks.push_back(board);
  for_each_orbit(board, turn,
                 [&](const Board& child) { add_subtasks(child, turn, depth - 1, subtasks); });
}

}  // namespace

bool is_least_image(const Placement& queens, int n) {
  Placement transposed{};
  for (int row = 0; row < n; ++row) transposed[queens[row]] = static_cast<std::uint8_t>(row);
  for (int symmetry = 1; symmetry < 8; ++symmetry) {
    const Placement& source = has(symmetry, 0) ? transposed : queens;
    for (int row = 0; row < n; ++row) {
      const int column = source[has(symmetry, 1) ? n - 1 - row : row];
      const int image = has(symmetry, 2) ? n - 1 - column : column;
      if (image < queens[row]) return false;
      if (image > queens[row]) break;
    }
  }
  return true;
}

bool is_invariant(const Placement& queens, int n, Turn turn) {
  for (int row = 0; row < n; ++row) {
    const Square image =
        image_of({row, queens[row]}, turn == Turn::kHalf ? kHalfTurn : kQuarterTurn, n);
    if (queens[image.row] != image.column) return false;
  }
  return true;
}

std::vector<Board> invariant_subtasks(const Problem& problem, Turn turn) {
  std::vector<Board> subtasks;
  if (!problem.board().is_dead())
    add_subtasks(problem.board(), turn, 2 + problem.size() % 2, subtasks);
  return subtasks;
}

Count count_invariant(const Board& board, Turn turn, const Stop& stop) {
  if (board.free_rows() == 0) return 1;
  stop.check();
  Count total;
  for_each_orbit(board, turn,
                 [&](const Board& child) { total += count_invariant(child, turn, stop); });
  return total;
}

Count count_classes(int n, Count all, Count half_turn, Count quarter_turn) {
  const Count reflected = n < 2 ? 4 * all : 0;
  return divide_exactly(all + half_turn + 2 * quarter_turn + reflected, 8);
}

}  // namespace nqueens

#include "core/engines/colour/unit.hpp"

namespace nqueens::colour {

std::vector<Mask> subsets(Mask lines, int size) {
  std::vector<Mask> found;
  Mask subset = 0;
  do {
    if (std::popcount(subset) == size) found.push_back(subset);
    subset = (subset - lines) & lines;
  } while (subset != 0);
  return found;
}

Unit Unit::twin() const {
  const int n = board.size();
  Unit twin{Board(n), core, black_rows, twin_columns(black_columns, n), twin_weights};
  for (int row = 0; row < n; ++row)
    twin.board.restrict_row(row, twin_columns(board.allowed(row), n));
  return twin;
}

Colourable::Colourable(const Board& board) {
  for (int row = 0; row < board.size(); ++row) {
    const Mask black = board.allowed(row) & squares_of(true, row),
               white = board.allowed(row) ^ black;
    rows.black |= black != 0 ? bit(row) : 0;
    rows.white |= white != 0 ? bit(row) : 0;
    columns.black |= black;
    columns.white |= white;
  }
}

}  // namespace nqueens::colour

#include "core/engines/colour/unit.hpp"

#include <algorithm>
#include <cmath>

namespace nqueens::colour {

namespace {

/// Appends `chosen` with each way to add `size` of the `lines`, of which there are `available`.
void add_subsets(Mask chosen, Mask lines, int available, int size, std::vector<Mask>& found) {
  if (size == 0) return found.push_back(chosen);
  if (size == available) return found.push_back(chosen | lines);
  const Mask last = std::bit_floor(lines);
  add_subsets(chosen, lines ^ last, available - 1, size, found);
  add_subsets(chosen | last, lines ^ last, available - 1, size - 1, found);
}

}  // namespace

std::vector<Mask> subsets(Mask lines, int size) {
  const int available = std::popcount(lines);
  std::vector<Mask> found;
  found.reserve(binomial(available, size));
  if (size >= 0 && size <= available) add_subsets(0, lines, available, size, found);
  return found;
}

// The formula is fitted to times from N=20 to 30. Each queen in the tail triples the time, until
// the colour is so crowded that few placements survive.
double entry_effort(int n, int queens) {
  return 3 + 35 * std::pow(3, std::min<double>(queens, n / 3.0) - 7) * std::pow(1.2, n - 28);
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
    const Mask black = board.allowed(row) & squares_of(true, row);
    const Mask white = board.allowed(row) ^ black;
    rows.black |= black != 0 ? bit(row) : 0;
    rows.white |= white != 0 ? bit(row) : 0;
    columns.black |= black;
    columns.white |= white;
  }
}

}  // namespace nqueens::colour

#include "core/board/board.hpp"

#include <algorithm>
#include <cassert>

namespace nqueens {

Board::Board(int n) : n_(n), free_rows_(first_bits(n)) {
  assert(0 <= n && n <= kLargestBoard);
  std::fill_n(allowed_.begin(), n, first_bits(n));
}

void Board::place(int row, int column) {
  assert(0 <= std::min(row, column) && std::max(row, column) < n_);
  const Mask queen = bit(column);
  for (int other = 0; other < n_; ++other) {
    const int distance = other < row ? row - other : other - row;
    allowed_[other] &= distance == 0 ? queen : ~(queen | queen << distance | queen >> distance);
  }
  free_rows_ &= ~bit(row);
}

Board Board::with(int row, int column) const {
  Board child = *this;
  child.place(row, column);
  return child;
}

bool Board::is_dead() const {
  Mask narrowest = ~Mask{0}, columns = 0;
  for (int row = 0; row < n_; ++row) {
    narrowest = std::min(narrowest, allowed_[row]);
    columns |= allowed_[row];
  }
  return narrowest == 0 || columns != first_bits(n_);
}

double Board::breadth() const {
  double product = 1;
  for (int row = 0; row < n_; ++row) product *= std::popcount(allowed_[row]);
  return product;
}

Placement Board::queens() const {
  Placement columns{};
  for (const int row : Bits(first_bits(n_) & ~free_rows_)) {
    columns[row] = static_cast<std::uint8_t>(std::countr_zero(allowed_[row]));
  }
  return columns;
}

}  // namespace nqueens

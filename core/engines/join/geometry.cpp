#include "core/engines/join/geometry.hpp"

#include <cstdlib>
#include <map>
#include <utility>

namespace nqueens::join {
namespace {

/// How far above the centre a square's falling (0) or rising (1) diagonal passes.
int offset_of(int direction, int n, int row, int column) {
  return direction == 0 ? column - row : n - 1 - row - column;
}

}  // namespace

// On an odd board the centre column's top square can clash with the right quadrant on a diagonal
// that misses the bottom half, so the key reaches one diagonal higher.
Geometry::Geometry(int n) : n_(n), highest_offset_(half_rows() - 1 + n % 2) {
  for (const Half half : {kTop, kBottom}) {
    for (const Side side : {kLeft, kRight}) shape_quadrant(half, side);
  }
  for (int length = 0; length < 2 * half_rows() - 1; ++length) {
    const int offset = length % 2 == 0 ? -length / 2 : (length + 1) / 2;
    for (const int direction : {0, 1}) bits_by_length_.push_back(bit_of(direction, offset));
  }
}

int Geometry::bit_of(int direction, int offset) const {
  if (offset > highest_offset_ || offset <= -half_rows()) return -1;
  return 2 * (highest_offset_ - offset) + direction;
}

void Geometry::shape_quadrant(Half half, Side side) {
  QuadrantShape& shape = quadrants_[half][side];
  const Mask left_columns = first_bits(n_ - half_rows());
  shape.columns = side == kLeft ? left_columns : first_bits(n_) & ~left_columns;
  shape.key_shift = half == kTop ? 0 : 2 * (highest_offset_ + 1);

  std::map<std::pair<int, int>, std::vector<Signature*>> inner_diagonals;
  for (const int column : Bits(shape.columns)) {
    for (int distance = 0; distance < half_rows(); ++distance) {
      Signature& square = shape.square[column][distance];
      for (const int direction : {0, 1}) {
        const int offset = offset_of(direction, n_, row_at(half, distance), column);
        if (const int index = bit_of(direction, offset); index >= 0) {
          square |= Signature{1} << index;
        } else {
          inner_diagonals[{direction, offset}].push_back(&square);
        }
      }
      shape.reach |= square;
    }
  }

  Bits borrowed(~(shape.reach | kSpareBit));
  for (const auto& [diagonal, squares] : inner_diagonals) {
    for (Signature* square : squares) *square |= Signature{1} << *borrowed;
    ++borrowed;
  }
}

std::vector<Square> Geometry::squares_on(Half half, int signature_bit) const {
  const int direction = signature_bit % 2, offset = highest_offset_ - signature_bit / 2;
  std::vector<Square> squares;
  for (int distance = 0; distance < half_rows(); ++distance) {
    const int row = row_at(half, distance);
    const int column = direction == 0 ? row + offset : n_ - 1 - row - offset;
    if (column >= 0 && column < n_) squares.push_back({row, column});
  }
  return squares;
}

}  // namespace nqueens::join

// The diagonals of one colour. Its squares lie on at most 32 diagonals in each direction, so one
// word holds those of a direction.
#pragma once

#include <array>
#include <cstdint>

#include "core/engines/colour/unit.hpp"

namespace nqueens::colour {

/// The squares that a kernel knows. They are those of the board, or a few more rows and columns if
/// one table is to serve boards that lie side by side. Rows and columns add up to at most 65.
struct Frame {
  Frame(int n) : Frame(n, n, n) {}  // NOLINT(google-explicit-constructor)
  Frame(int n, int rows, int columns) : n(n), rows(rows), columns(columns) {}

  [[nodiscard]] int odd_columns() const { return columns / 2; }
  [[nodiscard]] int falling(int row, int column) const { return (row - column + columns - 1) / 2; }
  [[nodiscard]] static int rising(int row, int column) { return (row + column) / 2; }

  int n, rows, columns;
};

/// The diagonals that a placement's queens occupy.
struct Diagonals {
  std::uint32_t falling = 0, rising = 0;

  [[nodiscard]] bool meets(Diagonals other) const {
    return ((falling & other.falling) | (rising & other.rising)) != 0;
  }
};

/// The two diagonals of each square, by row and column.
using SquareTable = std::array<std::array<Diagonals, 2 * kMostOddColumns>, kLargestBoard>;

}  // namespace nqueens::colour

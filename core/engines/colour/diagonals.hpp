// The diagonals of one colour. Its squares lie on at most n in each direction, so a word holds
// them.
#pragma once

#include <array>
#include <cstdint>

#include "core/board/board.hpp"

namespace nqueens::colour {

constexpr int falling_diagonal(int row, int column, int n) { return (row - column + n - 1) / 2; }
constexpr int rising_diagonal(int row, int column) { return (row + column) / 2; }

/// Those that a placement occupies.
struct Diagonals {
  std::uint32_t falling = 0, rising = 0;

  [[nodiscard]] bool meets(Diagonals other) const {
    return ((falling & other.falling) | (rising & other.rising)) != 0;
  }
};

/// Those of each square, by row and column.
using SquareTable = std::array<std::array<Diagonals, kLargestBoard>, kLargestBoard>;

}  // namespace nqueens::colour

// The boxes of the ring plan.
//
// A box is the set of solutions with given colours for the even columns and for the central rows.
// Its value is the product of a black table and a white one. A table does not change when its
// colour's squares slide along the board, so boxes that differ by a slide can share one.
//
// To place such boxes side by side, repeat the colours of the columns with period n, as on a ring.
// Cut s is the board of columns s to s + n - 1. An odd cut is read backwards, which keeps the
// colour of every square. Likewise a flipped board lies upside down on rows 1 to n.
//
//     columns   0 1 2 3 4 5 6 7 8 9        n = 8
//     cut 0     ---------------
//     cut 1       ---------------          read from the right
//     cut 2         ---------------
#pragma once

#include <functional>
#include <vector>

#include "core/engines/colour/unit.hpp"

namespace nqueens::colour {

/// Converts a flipped board's rows to the ring's, or back. Row 0 and row n change places.
constexpr Mask flipped(Mask rows, int n) {
  return reversed(rows >> 1, n) | static_cast<Mask>(std::uint64_t{rows & 1} << n);
}

struct Box {
  // The box's black lines, numbered as on its own board.
  Mask black_rows;     ///< of those whose colours are given
  OddSet black_evens;  ///< bit i stands for column 2i

  // Its place on the ring.
  int cut = 0;
  bool flip = false;

  [[nodiscard]] Mask on_ring(Mask rows, int n) const { return flip ? flipped(rows, n) : rows; }
};

/// Boxes that are counted together, in the order of their cuts. All have as many black queens.
struct RingUnit {
  int n = 0;
  Mask given_rows = 0;
  std::vector<Box> boxes{};

  /// What a solution weighs, by the index of its box and by its black odd columns. At most 840.
  std::function<unsigned(std::size_t, OddSet)> weight{};

  /// Above 1, only about one in so many of each colour's sets of base rows is counted. That makes
  /// a unit short enough for a benchmark, and leaves the work for each base as it was.
  unsigned stride = 1;

  /// Whether the stride keeps this set of base rows, which are numbered as on the ring.
  [[nodiscard]] bool keeps(Mask base_rows) const {
    return (base_rows * 0x9E3779B1 >> 16) % stride == 0;
  }

  /// How many even rows have a queen of this colour. As many odd rows do, and as many even columns
  /// and odd columns.
  [[nodiscard]] int lines_of(bool black) const {
    const int of_black = std::popcount(boxes.front().black_evens);
    return black ? of_black : n / 2 - of_black;
  }

  /// One box as a unit of the older plans, with its weights left empty.
  [[nodiscard]] Unit alone(const Box& box) const {
    Unit unit{Board(n), given_rows, box.black_rows};
    for (const int i : Bits(box.black_evens)) unit.black_columns |= bit(2 * i);
    return unit;
  }
};

}  // namespace nqueens::colour

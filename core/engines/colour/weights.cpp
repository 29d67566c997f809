#include "core/engines/colour/weights.hpp"

#include <algorithm>
#include <utility>

#include "core/board/problem.hpp"

namespace nqueens::colour {
namespace {

/// A symmetry exchanges two patterns. The lesser weighs 2, since it stands for both, and the
/// greater 0. A pattern that is its own image weighs 1.
unsigned share(Mask own, Mask image) {
  if (own == image) return 1;
  return own < image ? 2 : 0;
}

/// On an odd board every symmetry keeps the colour of a square and the parity of a line. The
/// mirror, the flip and the transposition can then each be settled alone, by lines that the unit
/// fixes.
unsigned odd_board_weight(const Unit& unit) {
  const int n = unit.board.size();
  const auto either_way = [&](Mask black) {
    const Mask lines = black & unit.core & kEvenLines;
    return std::min(lines, reversed(lines, n));
  };
  return share(unit.black_columns, reversed(unit.black_columns, n)) *
         share(unit.black_rows, reversed(unit.black_rows, n)) *
         share(either_way(unit.black_rows), either_way(unit.black_columns));
}

/// The black lines of the core, and the black queens of the whole board.
struct Colouring {
  Mask rows, columns;
  int queens;
};

/// On an even board, reversing the rows or the columns also exchanges black with white.
Colouring image_of(Colouring of, int symmetry, Mask core, int n) {
  if (has(symmetry, 0)) std::swap(of.rows, of.columns);
  if (has(symmetry, 1)) of.rows = reversed(of.rows, n);
  if (has(symmetry, 2)) of.columns = reversed(of.columns, n);
  if (n % 2 == 0 && has(symmetry, 1) != has(symmetry, 2))
    return {core ^ of.rows, core ^ of.columns, n - of.queens};
  return of;
}

/// Orders the images of a colouring; only the greatest is counted. Any order gives the right total.
/// This one is the quickest of those tried: it gives black the more queens, and puts its tail on
/// central rows, where lists are short. The odd columns come last, because a unit does not fix
/// them.
std::array<std::uint64_t, 5> key_of(const Colouring& colouring, int n) {
  const auto rank = [](Mask side) {
    return static_cast<std::uint64_t>(std::popcount(side)) << 32 | side;
  };
  return {static_cast<std::uint64_t>(colouring.queens),
          rank(reversed(colouring.rows & ~kEvenLines, n)), rank(colouring.rows & kEvenLines),
          rank(colouring.columns & kEvenLines), rank(reversed(colouring.columns & ~kEvenLines, n))};
}

/// The size of the orbit if no image has a greater key, and otherwise zero.
unsigned orbit_weight(const Colouring& colouring, Mask symmetries, Mask core, int n) {
  const auto own = key_of(colouring, n);
  unsigned same = 1;
  for (const int symmetry : Bits(symmetries & ~1U)) {
    const auto image = key_of(image_of(colouring, symmetry, core, n), n);
    if (image > own) return 0;
    same += image == own ? 1 : 0;
  }
  return std::popcount(symmetries) / same;
}

}  // namespace

void weigh(Unit& unit, Mask symmetries) {
  const int n = unit.board.size();
  if (n % 2 == 1 && symmetries == first_bits(kSymmetries)) {
    unit.weights.fill(static_cast<std::uint8_t>(odd_board_weight(unit)));
    return;
  }
  const Mask odd_core = unit.core & ~kEvenLines;
  const int queens = unit.black_lines(0) + unit.black_lines(1);
  Mask odd = 0;
  for (Mask i = 0; i < bit(std::popcount(odd_core)); ++i, odd = (odd - odd_core) & odd_core) {
    const Colouring colouring{unit.black_rows, (unit.black_columns & unit.core) | odd, queens};
    unit.weights[i] = static_cast<std::uint8_t>(orbit_weight(colouring, symmetries, unit.core, n));
  }
}

void weigh_with_twin(Unit& unit, Mask symmetries) {
  Unit twin = unit;
  twin.black_columns = twin_columns(unit.black_columns, unit.board.size());
  if (twin.black_columns != unit.black_columns) {
    weigh(twin, symmetries);
    unit.twin_weights = twin.weights;
  }
  weigh(unit, symmetries);
}

}  // namespace nqueens::colour

#include "core/colour/weights.hpp"

#include <algorithm>

namespace nqueens::colour {
namespace {

Mask reversed(Mask lines, int n) {
  Mask image = 0;
  for (const int line : Bits(lines)) image |= bit(n - 1 - line);
  return image;
}

/// Of two things that a symmetry exchanges, the lesser stands for both.
unsigned share(Mask own, Mask image) { return own < image ? 2 : own == image ? 1 : 0; }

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

/// The black lines among the core's odd rows, odd columns, even rows and even columns. Even lines
/// are read from the top or left, and odd ones from the other end, so that symmetries only permute
/// these.
using Sides = std::array<Mask, 4>;

/// Any order would be exact. This one costs the least of those tried: the colour with more queens
/// gets its tail on central rows, where lists are short.
std::uint64_t rank_of(Mask side) { return std::popcount(side) << 8 | side; }
std::uint64_t rank_of(const Sides& sides) {
  std::uint64_t rank = 0;
  for (const int side : {0, 2, 3, 1}) rank = rank << 16 | rank_of(sides[side]);
  return rank;
}

/// The size of the orbit if no image ranks higher, and otherwise zero. A mirror exchanges black
/// with white, so it is an image to compare only if they have as many queens.
unsigned even_board_weight(const Sides& sides, Mask all, bool balanced) {
  const Sides mirrored{all ^ sides[0], all ^ sides[3], all ^ sides[2], all ^ sides[1]};
  const std::uint64_t own = rank_of(sides);
  unsigned same = 0;
  for (int symmetry = 0; symmetry < (balanced ? 8 : 4); ++symmetry) {
    const Sides& from = symmetry < 4 ? sides : mirrored;
    const int turn = symmetry % 4;  // bit 0 transposes, and bit 1 turns half round
    const std::uint64_t image =
        rank_of(Sides{from[turn], from[turn ^ 1], from[turn ^ 2], from[turn ^ 3]});
    if (image > own) return 0;
    same += image == own ? 1 : 0;
  }
  return 8 / same;
}

}  // namespace

bool weigh(Unit& unit) {
  const int n = unit.board.size();
  if (n % 2 == 1) {
    unit.weights.fill(static_cast<std::uint8_t>(odd_board_weight(unit)));
    return unit.weights[0] != 0;
  }
  const int black_queens = 2 * unit.black_lines(0);
  if (2 * black_queens < n) return false;
  const int lines = std::popcount(unit.core) / 2, edge = n / 2 - lines;
  const auto even = [&](Mask black) { return odd_set((black & unit.core) << 1) >> (edge + 1) / 2; };
  Sides sides{even(reversed(unit.black_rows, n)), 0, even(unit.black_rows),
              even(unit.black_columns)};
  const bool balanced = 2 * black_queens == n;
  // Most units end here: another side outranks the odd rows, whatever the odd columns.
  if (std::max(rank_of(sides[2]), rank_of(sides[3])) > rank_of(sides[0])) return false;
  bool any = false;
  for (Mask odd = 0; odd <= first_bits(lines); ++odd) {
    sides[1] = reversed(odd, lines);
    unit.weights[odd] =
        static_cast<std::uint8_t>(even_board_weight(sides, first_bits(lines), balanced));
    any = any || unit.weights[odd] != 0;
  }
  return any;
}

}  // namespace nqueens::colour

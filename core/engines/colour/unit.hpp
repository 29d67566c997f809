// A unit of the colour engine: the solutions in which some lines have given colours.
//
// A square is black if its row and column add up to an even number, and a line (a row or a column)
// has the colour of its queen's square. The core is the central lines, and the tile is the other
// rows, at most 16. A unit fixes the colours of the core rows and of the even columns.
//
// On an even board a unit may stand for its twin as well: the unit with all the columns but the
// first in reverse order. That is a mirror image for the colour that lacks column 0, so its counts
// serve for both.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/board/board.hpp"

namespace nqueens::colour {

inline constexpr Mask kEvenLines = 0x55555555;

/// The ring reaches one odd column beyond the largest board.
inline constexpr int kMostOddColumns = kLargestBoard / 2 + 1;

/// A set of odd columns: bit i stands for column 2i + 1.
using OddSet = Mask;

/// The odd columns among `columns`.
constexpr OddSet odd_set(Mask columns) {
  Mask bits = columns >> 1 & kEvenLines;
  bits = (bits | bits >> 1) & 0x33333333;
  bits = (bits | bits >> 2) & 0x0f0f0f0f;
  bits = (bits | bits >> 4) & 0x00ff00ff;
  return (bits | bits >> 8) & 0xffff;
}

/// The lines of a board of size n, in the opposite order.
constexpr Mask reversed(Mask lines, int n) {
  for (int step = 1; step < 32; step *= 2) {
    const Mask low = ~Mask{0} / (bit(step) + 1);
    lines = (lines & low) << step | (lines >> step & low);
  }
  return n == 0 ? 0 : lines >> (32 - n);
}

/// The columns as a twin has them.
constexpr Mask twin_columns(Mask columns, int n) {
  return (columns & 1) | reversed(columns >> 1, n - 1) << 1;
}

/// The number of ways to choose k things of n.
constexpr std::size_t binomial(int n, int k) {
  std::size_t ways = k < 0 || k > n ? 0 : 1;
  for (int i = 0; i < k && ways != 0; ++i) ways = ways * (n - i) / (i + 1);
  return ways;
}

/// The subsets of `lines` that have `size` members, in increasing order.
std::vector<Mask> subsets(Mask lines, int size);

/// A model of the nanoseconds that a table entry takes, for a tail of so many queens.
double entry_effort(int n, int queens);

/// The columns in which a row's squares have a colour.
constexpr Mask squares_of(bool black, int row) {
  return kEvenLines << ((row % 2 == 0) == black ? 0 : 1);
}

/// The lines in which a board allows a square of each colour.
struct Colourable {
  struct Axis {
    Mask black = 0, white = 0;

    /// Whether the `chosen` lines can be black while the rest of `all` are white.
    [[nodiscard]] bool allow(Mask chosen, Mask all) const {
      return ((chosen & ~black) | (all & ~chosen & ~white)) == 0;
    }
  };

  explicit Colourable(const Board& board);

  Axis rows, columns;
};

struct Unit {
  Board board{0};
  Mask core = 0;
  Mask black_rows = 0;     ///< the black rows of the core
  Mask black_columns = 0;  ///< the black even columns

  /// A solution's weight. Bit i of the index is set if the core's i-th odd column is black.
  using Weights = std::array<std::uint8_t, 256>;
  Weights weights{};
  Weights twin_weights{};  ///< all zero if the unit is counted without a twin

  /// 1 if row 0 and column 0 are only padding, and hold no queen. Plan 4 pads an odd board so.
  int padding = 0;

  [[nodiscard]] bool has_weight() const { return weights != Weights{}; }
  [[nodiscard]] bool has_twin() const { return twin_weights != Weights{}; }

  /// Returns the twin as a unit of its own, which has no twin in turn.
  [[nodiscard]] Unit twin() const;

  [[nodiscard]] Mask lines(int parity) const {
    return kEvenLines << parity & first_bits(board.size()) & ~first_bits(padding);
  }

  /// How many rows of a parity are black, and as many columns. Black even columns have their
  /// queens in even rows, and white ones in odd rows, which settles both numbers.
  [[nodiscard]] int black_lines(int parity) const {
    const int more_odd_lines = padding - board.size() % 2;
    return std::popcount(black_columns) + parity * more_odd_lines;
  }
  [[nodiscard]] int black_tile_rows(int parity) const {
    return black_lines(parity) - std::popcount(black_rows & lines(parity));
  }

  /// The number of ways to colour the tile's rows of a parity.
  [[nodiscard]] std::size_t row_sets(int parity) const {
    return binomial(std::popcount(lines(parity) & ~core), black_tile_rows(parity));
  }

  /// Whether the board, and the rows that the tile has, allow the colours that the unit fixes.
  [[nodiscard]] bool can_be_coloured(const Colourable& colourable) const {
    return row_sets(0) != 0 && row_sets(1) != 0 && colourable.rows.allow(black_rows, core) &&
           colourable.columns.allow(black_columns, lines(0));
  }

  /// The rows of a table, with an allowance for the vector lanes that few sets leave idle.
  [[nodiscard]] double row_effort() const {
    return static_cast<double>((row_sets(0) + 4) * (row_sets(1) + 4));
  }

  [[nodiscard]] unsigned weight(OddSet black) const {
    const OddSet inner = odd_set(core);
    return weights[inner == 0 ? 0 : (black & inner) >> std::countr_zero(inner)];
  }
};

}  // namespace nqueens::colour

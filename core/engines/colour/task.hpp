// A task is one colour's part of a unit: all that stays the same from one set of base rows to the
// next.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/engines/colour/unit.hpp"

namespace nqueens::colour {

struct Task {
  const Board* board;
  Mask base_columns;
  std::span<const Mask> tail_rows;       ///< a table has a row for each
  std::span<const OddSet> tail_columns;  ///< and in it an entry for each

  [[nodiscard]] int tail_queens() const { return std::popcount(tail_rows.front()); }

  /// The odd columns in which a row may have its queen. Those beyond the board are all open.
  [[nodiscard]] OddSet allowed_odd(int row) const {
    return odd_set(board->allowed(row)) |
           (first_bits(kMostOddColumns) << board->size() / 2 & first_bits(kMostOddColumns));
  }
};

/// A set of columns that needs a list, since a task's tail may take it and more.
struct Wanted {
  OddSet columns;
  OddSet free;  ///< the columns that may be added
  std::uint32_t cell;
};

/// Returns the sets that need lists, grouped by their number of columns. The last two columns of a
/// tail are counted without a list.
std::vector<std::vector<Wanted>> wanted_sets(const Task& task);

}  // namespace nqueens::colour

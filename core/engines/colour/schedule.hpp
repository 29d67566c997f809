// What a unit's value is made of, as a plain value: the tables to make, and the products to take.
// A back end runs it, on a CPU or on a GPU, and knows nothing of plans.
//
// A table holds the numbers of one colour's placements, by base rows, tail rows and tail columns.
// One table at a time is stored. Each new one is multiplied by it, and may then take its place.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/engines/colour/box.hpp"
#include "core/engines/colour/diagonals.hpp"
#include "core/engines/colour/task.hpp"

namespace nqueens::colour {

/// Says which entries of a new table are multiplied by which of the stored one. One colour's base
/// rows are the complement of the other's tail rows, so each base meets a tail.
struct Product {
  /// A place in one of the new table's lists, and one in the stored table's.
  struct Match {
    std::uint16_t own, stored, weight = 1;
  };

  std::vector<Match> bases{};  ///< the new table's bases, with the stored table's tails
  std::vector<Match> tails{};  ///< the new table's tails, with the stored table's bases

  /// These places rise in both tables. Only they have weights, which are at most 840.
  std::vector<Match> columns{};
};

/// One table, which is never empty, and its products.
struct Step {
  Board board{0};
  Mask base_columns = 0;
  std::vector<Mask> bases{}, tails{};
  std::vector<OddSet> columns{};
  std::vector<Product> products{};
  bool stays = false;  ///< whether it then becomes the stored table

  [[nodiscard]] Task task() const { return {&board, base_columns, tails, columns}; }
  [[nodiscard]] std::size_t entries() const { return bases.size() * tails.size() * columns.size(); }
};

/// A schedule's value is the sum of all its products.
using Schedule = std::vector<Step>;

/// Returns the schedule of a unit of plan 1, 2 or 4. The colour that lacks column 0 is stored. The
/// other is multiplied by it once for the unit and once for its twin, and those products match each
/// place with the same place.
Schedule schedule_of(const Unit& unit);

/// The most sets of rows of each parity that a colour has in a unit of the ring. Each is a choice
/// among eight rows of the tile, but no set has both row 0 and row n.
inline constexpr std::size_t kMostEvenSets = 55, kMostOddSets = 70;

/// Returns the frame for the ring's tables. A window is one place for a box's odd columns, and the
/// frame has room for `windows` of them, side by side.
Frame ring_frame(int n, int windows);

/// A fourth window gains nothing, and at N=30 there is room for three.
inline constexpr int kMostWindows = 3;

/// The most sets of columns that a table has in a frame.
std::size_t most_column_sets(Frame frame);

/// Where memory is short, a unit of the ring is counted in rounds. Returns black's sets of odd rows
/// for each round, at most `most_sets` in each.
std::vector<std::vector<Mask>> rounds_of(const RingUnit& unit, std::size_t most_sets);

Schedule schedule_of(const RingUnit& unit, Frame frame, std::span<const Mask> round);

/// Returns the schedule that counts the whole unit in one round.
inline Schedule schedule_of(const RingUnit& unit, Frame frame) {
  return schedule_of(unit, frame, rounds_of(unit, SIZE_MAX / 2).front());
}

}  // namespace nqueens::colour

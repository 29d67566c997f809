// Chooses which sets of rows get lists of placements.
//
// A list two rows short of a set of rows can count that set's placements, and any two rows will do.
// So a few lists serve a whole family of sets: 8 do for the 56 ways to choose 5 rows of 8.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "core/board/board.hpp"

namespace nqueens::colour {

/// Two rows that complete a list's rows to a member of the family.
struct RowPair {
  int first, second;
  std::size_t member;
};

/// The pairs that are counted side by side in a vector.
using Pass = std::vector<RowPair>;

/// A pass has at most `pairs` pairs, whose rows are all less than `reach` from its first or last.
struct PassLimits {
  std::size_t pairs;
  int reach;
};

/// A tree of lists. Each adds one row to its parent's rows, and the leaves have the passes.
struct Cover {
  int row = -1;
  std::vector<Cover> children{};
  std::vector<Pass> passes{};
};

/// The rows of a board of size n, from the centre outwards. Central queens attack the most, so
/// lists that take their rows first are the shortest.
std::vector<int> centre_first(Mask rows, int n);

/// Returns a cover in which each set of the family is counted exactly once. The sets must all have
/// the same number of rows, and at least two.
Cover cover_of(std::span<const Mask> family, int n, PassLimits limits);

/// Rows that every tail has are placed first, as a trunk. The family that remains is the same in
/// many units, so its cover is kept.
class Covers {
 public:
  explicit Covers(PassLimits limits) : limits_(limits) {}

  /// Returns the trunk's rows in the order in which they are placed, and the cover of the rest.
  std::pair<std::vector<int>, const Cover*> of(std::span<const Mask> tails, int n);

 private:
  PassLimits limits_;
  std::map<std::vector<Mask>, Cover> known_;
};

}  // namespace nqueens::colour

// The value of a unit of the ring plan: the sum over its boxes of the weighted product of a black
// table and a white one.
//
// From one cut to the next, one column moves from one end of the board to the other. If it is an
// odd column, both colours keep their bases. If it is even, one of them does. So each colour's
// boxes fall into runs with the same base columns, and one call of the kernel makes a run's table.
//
//     cut      0   1   2   3   4   5   6
//     black   [---|-------|---------------]
//     white   [-------------------|-------]
//
// The runs of the two colours overlap like bricks. One table is always stored. The other colour's
// next table is multiplied by it a base at a time, and takes its place if it reaches further.
#pragma once

#include <memory>

#include "core/engines/colour/box.hpp"
#include "core/engines/colour/kernel.hpp"
#include "core/lanes/buffer.hpp"

namespace nqueens::colour {

/// The most sets of rows of each parity that a colour has in a unit. Each is a choice among eight
/// rows of the tile, but no set has both row 0 and row n.
inline constexpr std::size_t kMostEvenSets = 55, kMostOddSets = 70;

/// The frame in which a run may have so many places, side by side, for its odd columns.
Frame ring_frame(int n, int windows);

/// The most entries in a row of a run's table.
std::size_t longest_row(int n, int windows);

class Chain {
 public:
  /// Half of `capacity.entries` must hold a table's rows for one set of odd rows. Where memory is
  /// short, the unit is counted in rounds, each with some of those sets.
  Chain(int n, Simd simd, Capacity capacity);

  Count count(const RingUnit& unit, const Stop& stop = {});

  /// An estimate of the seconds that `count` would take, from a few bases of one table.
  double time(const RingUnit& unit, Random& random, const Stop& stop);

  [[nodiscard]] Work work() const { return kernel_->work(); }

 private:
  struct Run;
  struct Product;

  [[nodiscard]] bool can_share(const RingUnit& unit) const;
  [[nodiscard]] std::vector<std::vector<Mask>> rounds_of(const RingUnit& unit) const;
  [[nodiscard]] std::size_t end_of_run(const RingUnit& unit, bool black, std::size_t first) const;
  [[nodiscard]] Run run_from(const RingUnit& unit, bool black, std::size_t first,
                             std::span<const Mask> round) const;
  Count count_round(const RingUnit& unit, std::span<const Mask> round, const Stop& stop);
  Count tabulate(const Run& run, std::size_t base, std::uint32_t* table,
                 std::span<const Product> products, const Stop& stop);
  double time_table(const RingUnit& unit, const Run& run, Random& random, const Stop& stop);

  Frame frame_;
  int windows_;
  Board board_;
  std::unique_ptr<Kernel> kernel_;
  std::array<Buffer<std::uint32_t>, 2> tables_;  ///< the stored one, and the new one
  std::vector<std::uint32_t> ones_;
  std::vector<std::vector<OddSet>> odd_sets_;  ///< by their number of columns
};

}  // namespace nqueens::colour

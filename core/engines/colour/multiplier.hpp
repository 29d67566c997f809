// The value of a unit: the sum, over the colours of its other lines, of
//
//     weight * (placements of the black queens) * (placements of the white queens).
//
// One colour's base rows have the parity of the other's tail rows. So one colour fills a table
// [base rows][tail rows][tail columns], and each base of the other is multiplied by one column of
// it. The first is the colour of column 0, which adds its counts in the twin to the same table.
// Where memory is short, the table holds a few bases at a time.
#pragma once

#include <memory>

#include "core/engines/colour/kernel.hpp"
#include "core/lanes/buffer.hpp"

namespace nqueens::colour {

class Multiplier {
 public:
  /// The table must have room for one base.
  Multiplier(int n, Simd simd, Capacity capacity)
      : kernel_(make_kernel(simd, n, capacity)), table_(capacity.entries) {}

  Count count(const Unit& unit, const Stop& stop = {}) { return sample(unit, {}, stop).value; }

  /// Every `stride`th base of each colour, from an offset below that.
  struct Thinning {
    std::size_t stride = 1, stored = 0, streamed = 0;
  };
  Sample sample(const Unit& unit, Thinning thinning, const Stop& stop);

  [[nodiscard]] Work work() const { return kernel_->work(); }

 private:
  std::unique_ptr<Kernel> kernel_;
  Buffer<std::uint32_t> table_;
};

}  // namespace nqueens::colour

// The CPU's back end for the schedules of plans 1, 2 and 4, whose tables are too quick to make for
// a separate product to go unnoticed.
//
// So it runs them backwards. The colour of column 0 adds its weighted counts, in the unit and in
// the twin, to one table. The other colour is never stored: each of its counts is multiplied by
// that table as it appears. Where memory is short, the table holds a few bases at a time.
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

  /// A sample takes only every `stride`th base of each colour. `stored` and `streamed` are the
  /// first bases that it takes of the two colours, and are below `stride`.
  struct Thinning {
    std::size_t stride = 1, stored = 0, streamed = 0;
  };
  Sample sample(const Unit& unit, Thinning thinning, const Stop& stop);

  [[nodiscard]] Work work() const { return kernel_->work(); }

 private:
  std::unique_ptr<Kernel> kernel_;
  Buffer<std::uint32_t> table_;
  std::vector<std::uint32_t> weights_;
};

}  // namespace nqueens::colour

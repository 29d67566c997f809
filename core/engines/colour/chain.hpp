// The CPU's back end for any schedule, which the ring plan uses. It keeps the stored table whole,
// and multiplies a new one by it a base at a time, while that base is in the cache.
#pragma once

#include <memory>

#include "core/engines/colour/kernel.hpp"
#include "core/engines/colour/schedule.hpp"
#include "core/lanes/buffer.hpp"

namespace nqueens::colour {

/// The most entries in a row of a table of the ring.
std::size_t longest_row(int n, int windows);

class Chain {
 public:
  /// Half of `capacity.entries` must hold any table.
  Chain(Frame frame, Simd simd, Capacity capacity);

  /// Makes a back end for the ring of size n.
  Chain(int n, Simd simd, Capacity capacity)
      : Chain(ring_frame(n, capacity.windows), simd, capacity) {}

  Count run(const Schedule& schedule, const Stop& stop = {});

  /// Counts a unit, in several rounds if its tables do not fit at once. The capacity must hold the
  /// tables of at least one set of odd rows.
  Count count(const RingUnit& unit, const Stop& stop = {});

  /// An estimate of the seconds that `count` would take, from a few bases of one table.
  double time(const RingUnit& unit, Random& random, const Stop& stop);

  [[nodiscard]] Work work() const { return kernel_->work(); }

 private:
  struct Layout;

  [[nodiscard]] std::size_t most_odd_sets() const;
  Count tabulate(const Step& step, std::size_t base, std::uint32_t* table,
                 std::span<const Layout> products, const Stop& stop);

  Frame frame_;
  std::unique_ptr<Kernel> kernel_;
  std::array<Buffer<std::uint32_t>, 2> tables_;  ///< the stored one, and the new one
  std::vector<std::uint32_t> ones_;
};

}  // namespace nqueens::colour

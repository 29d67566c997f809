// What the colour plans share: how their units are dealt into pieces, and how memory is spent.
//
// Most colourings have no weight or no solution, in long stretches. So pieces take them in turn, as
// cards are dealt, and every piece of a large board gets its share of the rest.
#pragma once

#include <functional>
#include <optional>

#include "core/engines/colour/kernel.hpp"
#include "core/engines/colour/schedule.hpp"
#include "core/plan/plan.hpp"

namespace nqueens::colour {

class DealtPlan : public Plan {
 public:
  [[nodiscard]] UnitId units() const final { return pieces_ * units_per_piece(); }
  [[nodiscard]] UnitId units_per_piece() const final { return (numbers_ - 1) / pieces_ + 1; }
  [[nodiscard]] double effort(PieceId piece) const final;
  [[nodiscard]] Drawn draw_unit(PieceId piece, Random& random) const final;
  [[nodiscard]] Footprint gpu_footprint() const final;
  [[nodiscard]] std::unique_ptr<UnitCounter> gpu_counter(const GpuShare& share, Simd simd,
                                                         const Stop& stop) const final;

 protected:
  /// Deals into pieces the plan's units, which it numbers from 0 to below `numbers`.
  void deal(std::uint64_t numbers);

  /// Returns the plan's own number for a unit. The last round of the deal does not reach every
  /// piece, and the places that it leaves empty have no number.
  [[nodiscard]] std::optional<std::uint64_t> number_of(UnitId id) const;

 private:
  /// A model of the unit's running time, in any fixed measure.
  [[nodiscard]] virtual double effort_of_unit(UnitId id) const = 0;

  /// The squares that the plan's schedules use.
  [[nodiscard]] virtual Frame frame() const = 0;

  /// The unit's whole schedule, for a back end that has all the memory that helps.
  [[nodiscard]] virtual Schedule schedule(UnitId id) const = 0;

  std::uint64_t numbers_ = 1, pieces_ = 1;
};

/// Returns the sizes of the lists. A share of 0 gives the least that works, and 1 the most that
/// helps.
Capacity lists_at(int n, double share);

/// Returns the capacity of the greatest share that `fits`; or if none does, that of the share 0.
Capacity largest_capacity(const std::function<Capacity(double share)>& capacity_at,
                          const std::function<bool(Capacity)>& fits);

}  // namespace nqueens::colour

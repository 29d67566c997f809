// Versions 1 and 2 of the colour plan. docs/plans.md defines their units, weights and pieces in
// words. Version 1 differs only in having no twins, and so in its order of units.
#pragma once

#include <optional>
#include <vector>

#include "core/board/problem.hpp"
#include "core/engines/colour/dealing.hpp"
#include "core/engines/colour/unit.hpp"

namespace nqueens::colour {

/// The buffers that a count of size n takes within so many bytes.
Capacity capacity_for(int n, std::size_t bytes);

class ColourPlan final : public DealtPlan {
 public:
  /// A smaller `tile` gives another plan than the released one. Tests use it to try large cores.
  explicit ColourPlan(const Problem& problem, int version = 2, std::optional<int> tile = {});

  /// The sets of black even columns, in the order in which units take them.
  [[nodiscard]] const std::vector<Mask>& column_order() const { return column_order_; }

  /// Returns nothing for a unit that cannot hold a solution with any weight.
  [[nodiscard]] std::optional<Unit> unit(UnitId id) const;

  [[nodiscard]] int size() const override { return n_; }
  [[nodiscard]] unsigned divisor() const override { return 1; }
  void describe(UnitId id, Digest& digest) const override;
  [[nodiscard]] Count recount(UnitId id, Simd simd, const Stop& stop) const override;
  [[nodiscard]] double recount_slowdown() const override;
  [[nodiscard]] std::size_t recount_bytes() const override;
  [[nodiscard]] Footprint footprint() const override;
  [[nodiscard]] std::unique_ptr<UnitCounter> counter(Simd simd, std::size_t bytes) const override;

 private:
  [[nodiscard]] double effort_of_unit(UnitId id) const override;
  [[nodiscard]] Frame frame() const override { return n_; }
  [[nodiscard]] Schedule schedule(UnitId id) const override;

  Board board_;
  Mask symmetries_;
  Colourable colourable_;
  int n_;
  bool twinned_;  ///< whether of two twins, one stands for both
  std::vector<Mask> column_order_;
  int tile_;  ///< its number of rows
};

/// Rough seconds on one core.
double forecast(const Problem& problem);

}  // namespace nqueens::colour

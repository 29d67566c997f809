// Versions 1 and 2 of the colour plan. docs/plans.md defines their units, weights and pieces in
// words. Version 1 differs only in having no twins, and so in its order of units.
#pragma once

#include <optional>
#include <vector>

#include "core/board/problem.hpp"
#include "core/engines/colour/tiled_plan.hpp"

namespace nqueens::colour {

/// Whether version 2 has twins for the problem. If not, it is the same plan as version 1.
bool has_twins(const Problem& problem);

class ColourPlan final : public TiledPlan {
 public:
  /// A smaller `tile` gives another plan than the released one. Tests use it to try large cores.
  explicit ColourPlan(const Problem& problem, int version = 2, std::optional<int> tile = {});

  /// The sets of black even columns, in the order in which units take them.
  [[nodiscard]] const std::vector<Mask>& column_order() const { return column_order_; }

  [[nodiscard]] std::optional<Unit> unit(UnitId id) const override;

 private:
  Board board_;
  Mask symmetries_;
  Colourable colourable_;
  bool twinned_;  ///< whether a unit is counted together with its twin
  std::vector<Mask> column_order_;
  int tile_;  ///< the number of rows in the tile
};

/// Returns roughly how many seconds one core needs to count the problem.
double forecast(const Problem& problem);

}  // namespace nqueens::colour

// Version 4 of the colour plan, which exists to confirm a count by versions 1 to 3. docs/plans.md
// defines it in words.
//
// Its units fix the colours of the odd columns, where the other versions fix those of the even
// ones, and it has its own rule for weights. The kernels always take the even columns as fixed. So
// each unit is handed to them on a moved board, on which every line has the other parity and every
// square has its old colour. An even board is turned by half a turn. An odd board is shifted down
// and right by one line, which leaves row 0 and column 0 as padding.
#pragma once

#include "core/board/problem.hpp"
#include "core/engines/colour/odd_weights.hpp"
#include "core/engines/colour/tiled_plan.hpp"

namespace nqueens::colour {

class OddPlan final : public TiledPlan {
 public:
  /// A smaller `tile` gives another plan than the released one. Tests use it to try large cores.
  explicit OddPlan(const Problem& problem, std::optional<int> tile = {});

  /// Returns where some lines of the problem's board lie on the moved one.
  [[nodiscard]] Mask moved(Mask lines) const;

  [[nodiscard]] std::optional<Unit> unit(UnitId id) const override;
  void describe(UnitId id, Digest& digest) const override;

 private:
  [[nodiscard]] Board moved(const Board& board) const;
  [[nodiscard]] Unit::Weights weights_of(Mask black_rows, Mask black_odd_columns) const;

  Mask core_;
  OddWeights weights_;
  bool is_paired_;  ///< whether a unit has two patterns of odd columns, which share a table
  Board moved_board_;
  Colourable colourable_;  ///< of the moved board
};

}  // namespace nqueens::colour

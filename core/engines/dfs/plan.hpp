// The dfs plan: two-row subtasks in lexicographic order, each divided by its border queens.
//
// Every solution has a queen on each of the four borders. Of its eight images, count those whose
// border queen nearest to a corner is in the top row, left of centre, at distance k. The other
// three then keep at least k from every corner, and if t of them are at exactly k the solution
// weighs 8/(1+t). A queen in the corner leaves only the transposition, which is settled by making
// the second row's column less than the second column's row; it weighs 8. Weights are in thirds.
#pragma once

#include <cstdint>
#include <vector>

#include "core/board/board.hpp"
#include "core/engines/dfs/rows.hpp"
#include "core/plan/plan.hpp"

namespace nqueens::dfs {

struct Unit {
  Board board{0};
  unsigned weight = 0;  ///< zero for a number whose queens attack each other
};

class SubtaskPlan final : public Plan {
 public:
  /// A subtask with its queens on the left and right borders. Its units differ in the bottom row.
  struct Stem {
    std::uint8_t first, second;  ///< columns in the first two rows

    /// The rows of the queens in the outer columns. If the first queen is in the corner, `left` is
    /// the row of the second column's queen.
    std::uint8_t left, right;
  };

  explicit SubtaskPlan(int n);

  [[nodiscard]] const std::vector<Stem>& stems() const { return stems_; }

  /// The order in which units are searched changes their cost, never their value.
  static Order fastest_order(int n);

  [[nodiscard]] Unit unit(UnitId id) const;

  [[nodiscard]] int size() const override { return n_; }
  [[nodiscard]] unsigned divisor() const override { return 3; }
  [[nodiscard]] UnitId units() const override;
  [[nodiscard]] UnitId units_per_piece() const override;
  void describe(UnitId id, Digest& digest) const override;
  [[nodiscard]] double effort(PieceId piece) const override;
  [[nodiscard]] Count recount(UnitId id, Simd simd, const Stop& stop) const override;
  /// These were measured, as an audit's time over the time that the count recorded.
  [[nodiscard]] double recount_slowdown() const override {
    return order_ == Order::kOutwards ? 40 : 28;
  }
  [[nodiscard]] Footprint footprint() const override;
  [[nodiscard]] std::unique_ptr<UnitCounter> counter(Simd simd, std::size_t bytes) const override;

 private:
  void add_subtask(int first, int second);
  [[nodiscard]] Board board_of(const Stem& stem) const;

  int n_;
  Order order_;
  int pieces_per_stem_;
  std::vector<Stem> stems_;
};

}  // namespace nqueens::dfs

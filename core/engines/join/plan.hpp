// The join plan: a unit for each way to share the columns between the halves, up to symmetry.
//
// Each of a solution's four sides has a pattern: which of the left (or right) columns have their
// queen on top, and which of the top (or bottom) rows have theirs on the left, read outwards from
// the centre. Symmetries permute the four and complement some, so patterns are ranked in an order
// that gives complements the same rank.
//
// On an even board, and on an odd one with a queen in the centre:
// - mirror and flip permute the units, so one of each orbit is searched, weighted by its size;
// - transposing exchanges the column patterns with the row patterns, so a solution counts twice if
//   its columns have the highest rank, once if a row pattern ties with that, and else not at all.
//   That is a condition on each half alone, which a third of them fail.
//
// Any other odd solution has exactly one image in which the middle row's queen is left of centre,
// and the middle column's above the centre and further from it. It weighs 8.
#pragma once

#include <cstdint>
#include <vector>

#include "core/engines/join/geometry.hpp"
#include "core/engines/join/split.hpp"
#include "core/plan/plan.hpp"

namespace nqueens::join {

class SplitPlan final : public Plan {
 public:
  /// Consecutive units that pair every right pattern, in turn, with each of a few left ones.
  struct Run {
    UnitId first_unit;
    int off_centre;  ///< how far left the middle row's queen stands
    std::vector<Pattern> lefts;
  };

  explicit SplitPlan(int n);

  [[nodiscard]] const std::vector<Run>& runs() const { return runs_; }

  [[nodiscard]] Split unit(UnitId id) const;
  [[nodiscard]] const Geometry& geometry() const { return geometry_; }

  [[nodiscard]] int size() const override { return n_; }
  [[nodiscard]] unsigned divisor() const override { return 1; }
  [[nodiscard]] UnitId units() const override { return units_; }
  [[nodiscard]] UnitId units_per_piece() const override;
  void describe(UnitId id, Digest& digest) const override;
  [[nodiscard]] double effort(PieceId piece) const override;
  [[nodiscard]] UnitId reused_units() const override { return 64; }
  [[nodiscard]] Count recount(UnitId id, Simd simd, const Stop& stop) const override;
  [[nodiscard]] double recount_slowdown() const override;
  [[nodiscard]] Footprint footprint() const override;
  [[nodiscard]] std::unique_ptr<UnitCounter> counter(Simd simd, std::size_t bytes) const override;

 private:
  void rank_patterns();
  void add_centred_runs();
  void add_off_centre_runs(int off_centre, int queens);
  [[nodiscard]] const Run& run_of(UnitId id) const;
  [[nodiscard]] Split split_of(int off_centre, Pattern left, Pattern right) const;

  int n_;
  int half_;
  Geometry geometry_;
  std::vector<std::uint16_t> ranks_;
  std::vector<std::vector<Pattern>> by_rank_;   ///< for each number of bits, patterns by rank
  std::vector<std::vector<Pattern>> by_value_;  ///< the same patterns, in numerical order
  std::vector<Run> runs_;
  UnitId units_ = 0;
};

}  // namespace nqueens::join

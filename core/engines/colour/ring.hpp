// Version 3 of the colour plan, for the empty board of even N. docs/plans.md defines it in words.
//
// A unit holds the boxes whose black even columns are one bracelet (a pattern, with its rotations
// and reversals), and whose black core rows are one pattern or its reversal. Those boxes lie side
// by side on the ring, and share tables. That pays only if neighbouring boxes keep the same
// solutions when a solution's eight images are weighed, so the weights read only the middle of each
// side.
#pragma once

#include <optional>
#include <vector>

#include "core/engines/colour/box.hpp"
#include "core/engines/colour/dealing.hpp"

namespace nqueens::colour {

/// Returns the buffers that the ring of size n takes within so many bytes.
Capacity ring_capacity_for(int n, std::size_t bytes);

class RingPlan : public DealtPlan {
 public:
  /// n must be even, and at least 2.
  explicit RingPlan(int n);

  /// Returns the unit's boxes that have any weight, or nothing if none has. The result must not
  /// outlive the plan.
  [[nodiscard]] virtual std::optional<RingUnit> unit(UnitId id) const;

  /// Returns the unit of these black even columns and black core rows. The columns' pattern must be
  /// the least of its bracelet.
  [[nodiscard]] std::optional<RingUnit> unit(OddSet black_evens, Mask black_core) const;

  [[nodiscard]] int size() const override { return n_; }
  [[nodiscard]] unsigned divisor() const override { return 105; }
  void describe(UnitId id, Digest& digest) const override;
  [[nodiscard]] Count recount(UnitId id, Simd simd, const Stop& stop) const override;
  [[nodiscard]] double recount_slowdown() const override;
  [[nodiscard]] std::size_t recount_bytes() const override;
  [[nodiscard]] Footprint footprint() const override;
  [[nodiscard]] std::unique_ptr<UnitCounter> counter(Simd simd, std::size_t bytes) const override;

 private:
  /// A box's own rank, and how many of a solution's images tie with it, as far as the box's given
  /// lines can tell.
  struct Standing {
    int rank, ties;
  };

  [[nodiscard]] int rank(OddSet white) const { return ranks_[white >> low_ & first_bits(width_)]; }
  [[nodiscard]] int ties_of(OddSet black_side, int black_lines, int own_rank) const;
  [[nodiscard]] Standing standing(const Box& box) const;
  [[nodiscard]] std::vector<Box> boxes_at(int cut, OddSet black_evens, Mask black_core) const;
  [[nodiscard]] double effort_of_unit(UnitId id) const override;
  [[nodiscard]] Frame frame() const override { return ring_frame(n_, kMostWindows); }
  [[nodiscard]] Schedule schedule(UnitId id) const override;

  int n_;
  int low_, width_;  ///< the middle of a side: its first line, and its number of lines
  Mask core_, given_rows_;
  std::vector<int> ranks_;  ///< by a middle's white lines: how many middles rank no higher
  std::vector<OddSet> bracelets_;
  std::vector<Mask> cores_;
};

}  // namespace nqueens::colour

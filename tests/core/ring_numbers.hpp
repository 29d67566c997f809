// The numbers of the ring's units, from docs/plans.md alone.
#pragma once

#include <algorithm>
#include <vector>

#include "core/engines/colour/ring.hpp"

namespace nqueens::test {

class RingNumbers {
 public:
  explicit RingNumbers(const colour::RingPlan& plan)
      : plan_(plan),
        half_(plan.size() / 2),
        edge_(std::clamp(half_ - 3, 0, plan.size() < 22 ? 6 : 7)),
        core_(plan.size() - 1 - 2 * edge_) {
    for (Mask pattern = 0; pattern < bit(half_); ++pattern) {
      if (least_turn(pattern) == pattern && 2 * std::popcount(pattern) <= half_)
        bracelets_.push_back(pattern);
    }
    std::ranges::stable_sort(bracelets_, {}, std::popcount<Mask>);
    for (Mask pattern = 0; pattern < bit(core_); ++pattern) {
      if (pattern <= colour::reversed(pattern, core_)) cores_.push_back(pattern);
    }
  }

  /// Nothing if black has more than half of the even columns.
  [[nodiscard]] std::optional<UnitId> unit_of(Mask black_rows, Mask black_evens) const {
    if (2 * std::popcount(black_evens) > half_) return std::nullopt;
    const Mask core = black_rows >> (edge_ + 1) & first_bits(core_);
    const auto rows =
        std::ranges::lower_bound(cores_, std::min(core, colour::reversed(core, core_)));
    const auto columns = std::ranges::find(bracelets_, least_turn(black_evens));
    const UnitId number =
        (rows - cores_.begin()) * bracelets_.size() + (columns - bracelets_.begin());
    return number % plan_.pieces() * plan_.units_per_piece() + number / plan_.pieces();
  }

 private:
  [[nodiscard]] Mask least_turn(Mask pattern) const {
    Mask least = pattern;
    for (int turn = 0; turn < half_; ++turn) {
      pattern = pattern >> 1 | (pattern & 1) << (half_ - 1);
      least = std::min({least, pattern, colour::reversed(pattern, half_)});
    }
    return least;
  }

  const colour::RingPlan& plan_;
  int half_, edge_, core_;
  std::vector<Mask> bracelets_, cores_;
};

}  // namespace nqueens::test

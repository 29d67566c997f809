#include "core/engines/join/plan.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdlib>

#include "core/basics/by_size.hpp"
#include "core/engines/join/joiner.hpp"
#include "core/engines/join/recount.hpp"

namespace nqueens::join {
namespace {

constexpr std::size_t kMiB = std::size_t{1} << 20;

/// What a counter needs besides its lists: tables by row pattern, and a block.
std::size_t fixed_bytes(int n) { return kMiB / 4 + (std::size_t{80} << n / 2); }

class Counter final : public UnitCounter {
 public:
  Counter(const SplitPlan& plan, Simd simd, std::size_t bytes)
      : plan_(plan), joiner_(plan.geometry(), simd, Capacity::within(bytes)) {}

  Count count(UnitId id, const Stop& stop) override { return joiner_.count(plan_.unit(id), stop); }

  // Lists grow sevenfold every two sizes, which about three decided diagonals undo.
  Sample sample(UnitId id, Random& random, const Stop& stop) override {
    const int depth = 3 * (plan_.size() / 2 - 12);
    return joiner_.sample(plan_.unit(id), depth, random, stop);
  }

  [[nodiscard]] Work work() const override { return joiner_.work(); }

 private:
  const SplitPlan& plan_;
  Joiner joiner_;
};

}  // namespace

SplitPlan::SplitPlan(int n) : n_(n), half_(n / 2), geometry_(n) {
  rank_patterns();
  add_centred_runs();
  for (int off_centre = 1; n % 2 == 1 && off_centre < half_; ++off_centre) {
    for (int queens = 0; queens < half_; ++queens) add_off_centre_runs(off_centre, queens);
  }
}

void SplitPlan::rank_patterns() {
  const Pattern all = first_bits(half_);
  by_value_.resize(half_ + 1);
  for (Pattern pattern = 0; pattern <= all; ++pattern) {
    by_value_[std::popcount(pattern)].push_back(pattern);
  }
  by_rank_ = by_value_;
  ranks_.resize(all + 1);
  // Any order that keeps complements together is exact. Units whose queens lean far inwards or
  // outwards have the longest lists for their solutions, so they rank lowest and keep the fewest.
  const auto key = [&](Pattern pattern) {
    int lean = 0;
    for (const int distance : Bits(pattern)) lean += 2 * distance - (half_ - 1);
    return std::pair(-std::abs(lean), std::min(pattern, all ^ pattern));
  };
  for (std::vector<Pattern>& patterns : by_rank_) {
    std::ranges::stable_sort(patterns, {}, key);
    for (std::size_t i = 0, rank = 0; i < patterns.size(); ++i) {
      if (i > 0 && patterns[i] != (all ^ patterns[i - 1])) ++rank;
      ranks_[patterns[i]] = static_cast<std::uint16_t>(rank);
    }
  }
}

// Flipping complements the left pattern, so it can be taken to be the lesser of the two; mirroring
// exchanges the sides, so the right one can be taken to rank no higher. Costly runs come first.
void SplitPlan::add_centred_runs() {
  for (int queens = half_ / 2; queens >= 0; --queens) {
    const std::vector<Pattern>& patterns = by_rank_[queens];
    const std::size_t per_rank = 2 * queens == half_ && half_ > 0 ? 2 : 1;
    for (std::size_t end = patterns.size(); end > 0; end -= per_rank) {
      runs_.push_back({units_, 0, {patterns[end - per_rank]}});
      units_ += end;
    }
  }
}

// These units have the shortest lists, so that tabulating quadrants is a large part of their cost.
// With several left patterns to a run, each right quadrant serves several units in a row.
void SplitPlan::add_off_centre_runs(int off_centre, int queens) {
  constexpr std::size_t kLeftsPerRun = 8;
  std::size_t added = 0;
  for (const Pattern left : by_value_[queens]) {
    if (has(left, off_centre - 1)) continue;
    if (added++ % kLeftsPerRun == 0) runs_.push_back({units_, off_centre, {}});
    runs_.back().lefts.push_back(left);
    units_ += by_value_[half_ - 1 - queens].size();
  }
}

const SplitPlan::Run& SplitPlan::run_of(UnitId id) const {
  return *(std::ranges::upper_bound(runs_, id, {}, &Run::first_unit) - 1);
}

Split SplitPlan::unit(UnitId id) const {
  assert(id < units_);
  const Run& run = run_of(id);
  const Pattern left = run.lefts[(id - run.first_unit) % run.lefts.size()];
  const UnitId turn = (id - run.first_unit) / run.lefts.size();
  const int others = half_ - std::popcount(left);
  if (run.off_centre > 0) {
    Split split = split_of(run.off_centre, left, by_value_[others - 1][turn]);
    split.weight = 4;
    split.limit = kNoLimit;
    return split;
  }
  const Pattern right = by_rank_[others][turn];
  Split split = split_of(0, left, right);
  split.weight = ranks_[right] == ranks_[left] ? 2 : 4;
  if (half_ == 0) split.weight = 1;
  split.limit = ranks_[left];
  return split;
}

Split SplitPlan::split_of(int off_centre, Pattern left, Pattern right) const {
  Split split{.board = Board(n_), .ranks = ranks_};
  const Mask centre = off_centre > 0 ? bit(half_) : 0;
  Mask top = centre | right << (n_ - half_);
  for (const int distance : Bits(left)) top |= bit(half_ - 1 - distance);
  Mask bottom = first_bits(n_) & ~top;
  if (n_ % 2 == 1) {
    split.board.place(half_, half_ - off_centre);
    bottom &= ~bit(half_ - off_centre);
  }
  split.columns = {top, bottom};
  for (int distance = 0; distance < half_; ++distance) {
    const bool further = distance >= off_centre;
    split.board.restrict_row(geometry_.row_at(kTop, distance), further ? top : top & ~centre);
    split.board.restrict_row(geometry_.row_at(kBottom, distance), bottom);
  }
  return split;
}

void SplitPlan::describe(UnitId id, Digest& digest) const {
  const Split split = unit(id);
  digest.add(split.board);
  digest.add(split.weight);
  digest.add(split.limit);
  for (std::size_t i = 0; i < split.ranks.size(); i += 1 + i / 16) digest.add(split.ranks[i]);
}

// There are few enough pieces that recording them costs little, and enough to share out evenly. A
// million is what `merge` reads in seconds. These numbers are part of the plan.
UnitId SplitPlan::units_per_piece() const {
  const UnitId most_pieces = by_size(n_, 8'000, {{20, 125'000}, {24, 1'000'000}});
  return (units_ + most_pieces - 1) / most_pieces;
}

// Time goes as a little more than the number of halves. That falls with the share of them that the
// symmetry rule keeps. The power is empirical, from the `cpu` of a checkpoint's receipts.
double SplitPlan::effort(PieceId piece) const {
  const UnitId first = first_unit(piece), units = first_unit(piece + 1) - first;
  const Run& run = run_of(first + units / 2);
  const Pattern left = run.lefts.front(), highest = by_rank_[std::popcount(left)].back();
  const double kept = run.off_centre > 0 ? std::sqrt(1.0 - 1.0 * run.off_centre / half_)
                                         : (ranks_[left] + 1.0) / (ranks_[highest] + 1.0);
  return static_cast<double>(units) * std::pow(kept, 1.3);
}

Count SplitPlan::recount(UnitId id, Simd simd, const Stop& stop) const {
  return recount_by_dfs(unit(id), simd, stop);
}

// This was fitted to the times of audits. The recount uses dfs, whose time grows faster with N.
double SplitPlan::recount_slowdown() const { return std::max(1.0, 100 * std::pow(1.6, n_ - 20)); }

Footprint SplitPlan::footprint() const {
  // Below `least`, slicing would cost several times the count itself. Lists grow sevenfold every
  // two sizes, but slices of a gigabyte are as fast as whole lists.
  const std::size_t least = kMiB << std::clamp(half_ - 9, 0, 6);
  const std::size_t ample = 64 * kMiB << 2 * std::clamp(half_ - 10, 0, 2);
  return {fixed_bytes(n_) + least, fixed_bytes(n_) + ample};
}

std::unique_ptr<UnitCounter> SplitPlan::counter(Simd simd, std::size_t bytes) const {
  const auto [least, ample] = footprint();
  return std::make_unique<Counter>(*this, simd, std::clamp(bytes, least, ample) - fixed_bytes(n_));
}

}  // namespace nqueens::join

#include "core/engines/join/joiner.hpp"

#include <algorithm>
#include <stdexcept>

namespace nqueens::join {
namespace {

Half other(Half half) { return half == kTop ? kBottom : kTop; }

}  // namespace

Capacity Capacity::within(std::size_t bytes) {
  constexpr std::size_t kPerHalf = (2 + kMatcherRoom) * sizeof(Signature);
  constexpr std::size_t kPerPlacement = 4 * (sizeof(Signature) + sizeof(std::uint32_t));
  constexpr std::size_t kMostPlacements = std::size_t{8} << 20;  // built between stop checks
  const std::size_t placements = std::min(bytes / 3 / kPerPlacement, kMostPlacements);
  return {(bytes - placements * kPerPlacement) / kPerHalf, placements};
}

Joiner::Joiner(const Geometry& geometry, Simd simd, Capacity capacity)
    : geometry_(geometry),
      listers_{make_half_lister(simd, geometry, kTop, capacity.placements),
               make_half_lister(simd, geometry, kBottom, capacity.placements)},
      lists_{HalfList(capacity.halves), HalfList(capacity.halves)},
      matcher_(make_matcher(simd, capacity.halves)) {}

Count Joiner::count(const Split& split, const Stop& stop) {
  return split.weight * count(split, {{{split.board}, {split.board}}}, stop);
}

Sample Joiner::sample(const Split& split, int depth, Random& random, const Stop& stop) {
  constexpr double kHoldersShare = 0.4;  // of the work; any share keeps the estimate unbiased
  Slices slices{{{split.board}, {split.board}}};
  double scale = 1;
  const auto decided = [&](Half half) { return std::popcount(slices[half].decided); };
  for (;;) {
    const Half half = decided(kTop) <= decided(kBottom) ? kTop : kBottom;
    if (decided(half) >= depth) break;
    const bool holders = std::bernoulli_distribution(kHoldersShare)(random);
    slices = divide(slices, half)[holders ? 0 : 1];
    scale /= holders ? kHoldersShare : 1 - kHoldersShare;
  }
  return {split.weight * count(split, slices, stop), scale};
}

Count Joiner::count(const Split& split, const Slices& slices, const Stop& stop) {
  for (const Half half : {kTop, kBottom}) {
    lists_[half].clear();
    const bool fits = append(split, half, slices[half].board, slices[half].required, stop);
    listed_ += lists_[half].size();
    if (!fits) {
      const auto [holders, rest] = divide(slices, half);
      return count(split, holders, stop) + count(split, rest, stop);
    }
    if (lists_[half].size() == 0) return 0;
  }
  return matcher_->weigh_pairs(lists_[kTop].halves(), lists_[kBottom].halves(), stop);
}

// A required diagonal has its queen on one of a few squares: try each.
bool Joiner::append(const Split& split, Half half, const Board& board, Signature required,
                    const Stop& stop) {
  if (required == 0) return listers_[half]->append(split, board, lists_[half], stop);
  return std::ranges::all_of(geometry_.squares_on(half, *Bits(required)), [&](Square square) {
    return !has(board.allowed(square.row), square.column) ||
           append(split, half, board.with(square.row, square.column), required & (required - 1),
                  stop);
  });
}

std::array<Joiner::Slices, 2> Joiner::divide(const Slices& slices, Half half) const {
  const Signature own = slices[half].decided;
  for (const Signature decided : {own | slices[other(half)].decided, own}) {
    for (const int diagonal : geometry_.bits_by_length()) {
      const Signature mask = Signature{1} << diagonal;
      if ((decided & mask) != 0) continue;
      Slices holders = slices, rest = slices;
      holders[half].required |= mask;
      holders[half].decided |= mask;
      forbid(holders, other(half), diagonal);
      forbid(rest, half, diagonal);
      return {holders, rest};
    }
  }
  throw std::length_error("more halves share one signature than a list can hold");
}

void Joiner::forbid(Slices& slices, Half half, int diagonal) const {
  slices[half].decided |= Signature{1} << diagonal;
  for (const Square square : geometry_.squares_on(half, diagonal)) {
    slices[half].board.restrict_row(square.row, ~bit(square.column));
  }
}

}  // namespace nqueens::join

// A half is a left and a right quadrant on complementary rows, with no diagonal in common.
//
// Only a few pairs in a hundred fit, so testing and writing are separate. Each lane takes one
// placement of the larger quadrant and gathers a 32-bit word of its partners among the next 32 of
// the smaller. The words that are not zero queue up, and are then taken apart a bit at a time.
#include "core/engines/join/halves.hpp"

#include <algorithm>

#include "core/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engines/join/halves.cpp"
#include <hwy/foreach_target.h>

#include "core/engines/join/quadrant-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

using Word = std::uint32_t;

/// The rows of a half that have their queens already.
struct Settled {
  Signature signature = 0;
  Pattern on_left = 0;
  Pattern free_rows = 0;
  Mask columns = 0;
  std::array<Mask, kMostHalfRows> allowed{};  ///< in the free rows, by distance from the cut
};

HWY_INLINE Pattern rows_allowing(const Settled& settled, int column) {
  Pattern rows = 0;
  for (std::size_t i = 0; i < kMostHalfRows; i += kLanes<Word>) {
    rows |= as_bits<Word>(hn::TestBit(load(&settled.allowed[i]), splat(bit(column)))) << i;
  }
  return rows;
}

/// A group of each quadrant, on complementary rows. Neither is empty.
struct GroupPair {
  Quadrant::Group wide, narrow;
};

/// Pairs the placements of two quadrants, and writes the halves that they make.
class Pairing {
 public:
  Pairing(const Quadrant& wide, const Quadrant& narrow, Signature settled, HalfList& list,
          bool tied)
      : wide_(wide), narrow_(narrow), settled_(settled), list_(list), tied_(tied) {}

  /// Writes the halves that these groups make. Returns false if the list fills up.
  HWY_NOINLINE bool pair(std::span<const GroupPair> pairs, const Stop& stop) {
    const Word* const wide_keys = wide_.keys();
    const Word* const narrow_keys = narrow_.keys();
    std::size_t waiting = 0;
    for (const auto [wide, narrow] : pairs) {
      const Word wide_end = wide.begin + wide.size, narrow_end = narrow.begin + narrow.size;
      Word first = narrow.begin;
      do {
        const Word count = std::min(narrow_end - first, 32U);
        const Words real = splat(first_bits(static_cast<int>(count)));
        Word own = wide.begin;
        do {
          const Words partners =
              partners_among(load(wide_keys + own), narrow_keys + first, count) & real;
          const Words indices = hn::Iota(Tag<Word>(), 0) + splat(own);
          const Packer<Word> pack(hn::And(is_nonzero(partners), is_less(indices, splat(wide_end))));
          store(pack(partners), partners_ + waiting);
          store(pack(indices), own_ + waiting);
          store(splat(first), first_ + waiting);
          waiting += pack.count();
          if (HWY_UNLIKELY(waiting >= kQueue)) {
            stop.check();
            waiting_ = waiting;
            if (!write_down_to(kQueue - 1)) return false;
            waiting = waiting_;
          }
        } while ((own += kLanes<Word>) < wide_end);
      } while ((first += 32) < narrow_end);
    }
    waiting_ = waiting;
    return write_down_to(0);
  }

 private:
  static constexpr std::size_t kQueue = 512;

  bool write_down_to(std::size_t left) {
    while (waiting_ > left) {
      if (!write_one_each()) return false;
    }
    return true;
  }

  /// Bit j of a lane says that its key and keys[j] are disjoint. Bits from `count` up are junk.
  static HWY_INLINE Words partners_among(Words own, const Word* keys, Word count) {
    Words partners = splat(0U);
    const Word* four = keys + ((count + 3) & ~3U);
    do {
      four -= 4;
      partners = hn::ShiftLeft<4>(partners);
      for (int k = 0; k < 4; ++k) {
        partners = or_where(are_disjoint(own, splat(four[k])), partners, splat(bit(k)));
      }
    } while (four != keys);
    return partners;
  }

  /// Writes each queued placement with its first remaining partner.
  HWY_NOINLINE bool write_one_each() {
    const std::size_t count = waiting_;
    Signature* const out = list_.extend(tied_, count);
    if (out == nullptr) return false;
    alignas(64) Word wide_index[kQueue + kSlack], narrow_index[kQueue + kSlack];
    store(splat(0U), partners_ + count);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; i += kLanes<Word>) {
      const Words partners = load(partners_ + i), own = load(own_ + i), first = load(first_ + i);
      const Words chosen = lowest_bit(partners);
      store(own, wide_index + i);
      store(first + bit_index(chosen), narrow_index + i);
      const Packer<Word> pack(hn::Ne(partners, chosen));
      store(pack(partners ^ chosen), partners_ + kept);
      store(pack(own), own_ + kept);
      store(pack(first), first_ + kept);
      kept += pack.count();
    }
    waiting_ = kept;
    const Signature* const wide = wide_.signatures();
    const Signature* const narrow = narrow_.signatures();
#pragma GCC unroll 8
    for (std::size_t i = 0; i < count; ++i) out[i] = wide[wide_index[i]] | narrow[narrow_index[i]];
    if (const Signature settled = settled_; settled != 0) {
      for (std::size_t i = 0; i < count; ++i) out[i] |= settled;
    }
    return true;
  }

  alignas(64) Word partners_[kQueue + kSlack];  ///< a word of partners for each queued placement
  alignas(64) Word own_[kQueue + kSlack];       ///< its index in the wide quadrant
  alignas(64) Word first_[kQueue + kSlack];     ///< the index of bit 0's partner in the narrow one
  std::size_t waiting_ = 0;
  const Quadrant& wide_;
  const Quadrant& narrow_;
  Signature settled_;
  HalfList& list_;
  bool tied_;
};

/// The left quadrants of the last few sets of columns, which the plan comes back to on odd boards.
/// They share one quadrant's memory, so there is only one unless they are small.
class RecentQuadrants {
 public:
  RecentQuadrants(const QuadrantShape& shape, int half_rows, std::size_t capacity) {
    constexpr std::size_t kEnough = 50'000;
    const bool small = std::popcount(shape.columns) > half_rows && half_rows < 10;
    const std::size_t count = small ? std::clamp<std::size_t>(capacity / kEnough, 1, 8) : 1;
    for (std::size_t i = 0; i < count; ++i) {
      quadrants_.emplace_back(shape, half_rows, capacity / count);
    }
    columns_.resize(count);
  }

  /// Returns the quadrant that last had these columns, or else the oldest one.
  Quadrant& for_columns(Mask columns) {
    std::size_t at = std::find(columns_.begin(), columns_.end(), columns) - columns_.begin();
    if (at == columns_.size()) at = replaced_++ % columns_.size();
    columns_[at] = columns;
    return quadrants_[at];
  }

 private:
  std::vector<Quadrant> quadrants_;
  std::vector<Mask> columns_;
  std::size_t replaced_ = 0;
};

class QuadrantLister final : public HalfLister {
 public:
  QuadrantLister(const Geometry& geometry, Half half, std::size_t capacity)
      : geometry_(geometry),
        half_(half),
        lefts_(geometry.quadrant(half, kLeft), geometry.half_rows(), capacity),
        right_(geometry.quadrant(half, kRight), geometry.half_rows(), capacity),
        pairs_(std::size_t{1} << std::max(geometry.half_rows() - 1, 0)) {}

  bool append(const Split& split, const Board& board, HalfList& list, const Stop& stop) override {
    stop.check();
    if (board.is_dead()) return true;
    const Settled settled = settled_rows(board);
    const Mask columns = split.columns[half_] & ~settled.columns;
    quadrants_[kLeft] = &lefts_.for_columns(columns & geometry_.quadrant(half_, kLeft).columns);
    if (build(kLeft, settled, columns) && build(kRight, settled, columns)) {
      return pair_all(split, settled, false, list, stop) &&
             pair_all(split, settled, true, list, stop);
    }
    // A quadrant is too large: settle one more row, in every way.
    const int row = geometry_.row_at(half_, std::countr_zero(settled.free_rows));
    for (const int column : Bits(board.allowed(row))) {
      if (!append(split, board.with(row, column), list, stop)) return false;
    }
    return true;
  }

 private:
  [[nodiscard]] Settled settled_rows(const Board& board) const {
    Settled settled;
    for (int distance = 0; distance < geometry_.half_rows(); ++distance) {
      const int row = geometry_.row_at(half_, distance);
      if (has(board.free_rows(), row)) {
        settled.free_rows |= bit(distance);
        settled.allowed[distance] = board.allowed(row);
        continue;
      }
      const int column = std::countr_zero(board.allowed(row));
      const Side side = has(geometry_.quadrant(half_, kLeft).columns, column) ? kLeft : kRight;
      const QuadrantShape& shape = geometry_.quadrant(half_, side);
      settled.signature |= shape.square[column][distance] & shape.reach;
      settled.columns |= bit(column);
      if (side == kLeft) settled.on_left |= bit(distance);
    }
    return settled;
  }

  bool build(Side side, const Settled& settled, Mask columns) {
    std::array<Quadrant::Column, kMostHalfRows> order;
    std::size_t count = 0;
    for (const int column : Bits(columns & geometry_.quadrant(half_, side).columns)) {
      order[count++] = {column, rows_allowing(settled, column)};
    }
    // From the edge inwards, because consecutive units differ in their innermost columns.
    if (side == kRight) std::reverse(order.begin(), order.begin() + count);
    if (count > 0) order[count - 1].last = true;
    return quadrants_[side]->build(settled.free_rows, {order.data(), count});
  }

  HWY_NOINLINE bool pair_all(const Split& split, const Settled& settled, bool tied, HalfList& list,
                             const Stop& stop) {
    if (tied && split.limit == kNoLimit) return true;
    const bool left_is_wide = quadrants_[kLeft]->columns() >= quadrants_[kRight]->columns();
    const Quadrant& wide = *quadrants_[left_is_wide ? kLeft : kRight];
    const Quadrant& narrow = *quadrants_[left_is_wide ? kRight : kLeft];
    const Pattern free_rows = settled.free_rows;
    const Pattern to_left = settled.on_left | (left_is_wide ? 0 : free_rows);
    const unsigned lowest = tied ? split.limit : 0, ranks = tied ? 1 : split.limit;
    GroupPair* const pairs = pairs_.data();
    std::size_t count = 0;
    for (const Pattern rows : wide.patterns()) {
      const GroupPair pair{wide.group(rows), narrow.group(rows ^ free_rows)};
      pairs[count] = pair;
      const bool ranked = split.ranks[rows ^ to_left] - lowest < ranks;
      count += static_cast<std::size_t>(ranked) & (std::min(pair.wide.size, pair.narrow.size) != 0);
    }
    return Pairing(wide, narrow, settled.signature, list, tied).pair({pairs, count}, stop);
  }

  const Geometry& geometry_;
  Half half_;
  RecentQuadrants lefts_;
  Quadrant right_;
  Buffer<GroupPair> pairs_;
  std::array<Quadrant*, 2> quadrants_{nullptr, &right_};  ///< those in use, by side
};

}  // namespace

std::unique_ptr<HalfLister> new_lister(const Geometry& geometry, Half half, std::size_t capacity) {
  return std::make_unique<QuadrantLister>(geometry, half, capacity);
}

}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::join {

std::unique_ptr<HalfLister> make_half_lister(Simd simd, const Geometry& geometry, Half half,
                                             std::size_t quadrant_capacity) {
  using Factory = std::unique_ptr<HalfLister> (*)(const Geometry&, Half, std::size_t);
  constexpr std::array<Factory, kSimdCount> kVersions = NQUEENS_VERSIONS(new_lister);
  return kVersions[static_cast<std::size_t>(simd)](geometry, half, quadrant_capacity);
}

}  // namespace nqueens::join
#endif

// A half is a left and a right quadrant on complementary rows, with no diagonal in common.
//
// Only a few pairs in a hundred fit, so testing and writing are separate. Each lane takes one
// placement of the larger quadrant and gathers a 32-bit word of its partners among the next 32 of
// the smaller. The words that are not zero queue up, and are then taken apart a bit at a time.
#include "core/join/halves.hpp"

#include <algorithm>

#include "core/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/halves.cpp"
#include <hwy/foreach_target.h>

#include "core/join/quadrant-inl.hpp"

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
};

/// Pairs the placements of two quadrants, and writes the halves that they make.
class Pairing {
 public:
  Pairing(const Quadrant& wide, const Quadrant& narrow, Signature settled, HalfList& list,
          bool tied)
      : wide_(wide), narrow_(narrow), settled_(settled), list_(list), tied_(tied) {}

  HWY_INLINE bool pair(Quadrant::Group wide, Quadrant::Group narrow, const Stop& stop) {
    const Word* const wide_keys = wide_.keys() + wide.begin;
    for (Word done = 0; done < narrow.size; done += 32) {
      const Word first = narrow.begin + done, count = std::min(narrow.size - done, 32U);
      const Word* const narrow_keys = narrow_.keys() + first;
      const Words real = splat(first_bits(static_cast<int>(count)));
      for (Word i = 0; i < wide.size; i += kLanes<Word>) {
        const Words partners = partners_among(load(wide_keys + i), narrow_keys, count) & real;
        const Packer<Word> pack(
            hn::And(is_nonzero(partners), hn::FirstN(Tag<Word>(), wide.size - i)));
        const std::size_t at = waiting_;
        waiting_ = at + pack.count();
        store(pack(partners), partners_ + at);
        store(pack(hn::Iota(Tag<Word>(), 0) + splat(wide.begin + i)), own_ + at);
        store(splat(first), first_ + at);
        while (waiting_ >= kQueue) {
          stop.check();
          if (!write_one_each()) return false;
        }
      }
    }
    return true;
  }

  bool finish() {
    while (waiting_ > 0) {
      if (!write_one_each()) return false;
    }
    return true;
  }

 private:
  static constexpr std::size_t kQueue = 512;

  /// Bit j of a lane says that its key and keys[j] are disjoint. Bits from `count` up are junk.
  static HWY_INLINE Words partners_among(Words own, const Word* keys, Word count) {
    Words partners = splat(0U);
    for (Word j = (count + 3) & ~3U; j > 0; j -= 4) {
      Words four = splat(0U);
      for (int k = 0; k < 4; ++k) {
        four = hn::IfThenElse(is_zero(own & splat(keys[j - 4 + k])), four | splat(bit(k)), four);
      }
      partners = hn::ShiftLeft<4>(partners) | four;
    }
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
    const Signature settled = settled_;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < count; ++i) {
      out[i] = wide[wide_index[i]] | narrow[narrow_index[i]] | settled;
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
    for (std::size_t i = 0; i < count; ++i)
      quadrants_.emplace_back(shape, half_rows, capacity / count);
    columns_.resize(count);
  }

  /// The one that last had these columns, or else the oldest.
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
        right_(geometry.quadrant(half, kRight), geometry.half_rows(), capacity) {}

  bool append(const Split& split, const Board& board, HalfList& list, const Stop& stop) override {
    stop.check();
    if (board.is_dead()) return true;
    const Settled settled = settled_rows(board);
    const Mask columns = split.columns[half_] & ~settled.columns;
    quadrants_[kLeft] = &lefts_.for_columns(columns & geometry_.quadrant(half_, kLeft).columns);
    if (build(kLeft, board, settled.free_rows, columns) &&
        build(kRight, board, settled.free_rows, columns)) {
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

  bool build(Side side, const Board& board, Pattern rows, Mask columns) {
    std::array<Quadrant::Column, kMostHalfRows> order;
    std::size_t count = 0;
    for (const int column : Bits(columns & geometry_.quadrant(half_, side).columns)) {
      Pattern allowed = 0;
      for (const int distance : Bits(rows)) {
        allowed |= (board.allowed(geometry_.row_at(half_, distance)) >> column & 1) << distance;
      }
      order[count++] = {column, allowed};
    }
    // From the edge inwards, because consecutive units differ in their innermost columns.
    if (side == kRight) std::reverse(order.begin(), order.begin() + count);
    if (count > 0) order[count - 1].last = true;
    return quadrants_[side]->build(rows, {order.data(), count});
  }

  HWY_NOINLINE bool pair_all(const Split& split, const Settled& settled, bool tied, HalfList& list,
                             const Stop& stop) {
    if (tied && split.limit == kNoLimit) return true;
    const Side wide =
        quadrants_[kLeft]->columns() >= quadrants_[kRight]->columns() ? kLeft : kRight;
    Pairing pairing(*quadrants_[wide], *quadrants_[1 - wide], settled.signature, list, tied);
    for (const Pattern left : quadrants_[kLeft]->patterns()) {
      const unsigned rank = split.ranks[left | settled.on_left];
      if (tied ? rank != split.limit : rank >= split.limit) continue;
      const std::array groups{quadrants_[kLeft]->group(left),
                              quadrants_[kRight]->group(settled.free_rows ^ left)};
      if (!pairing.pair(groups[wide], groups[1 - wide], stop)) return false;
    }
    return pairing.finish();
  }

  const Geometry& geometry_;
  Half half_;
  RecentQuadrants lefts_;
  Quadrant right_;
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

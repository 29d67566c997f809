// Counts the ways to add two queens to the placements of a list, without placing them. Compiled
// once for each target.
//
// The slices of a square's two diagonals give the placements that leave it open, and a pair of
// squares completes popcount(open & open) of them. The lanes hold different pairs of rows (p, q),
// so for columns i and k one vector counts for several sets of rows, and one addition records that:
//
//     lane         0        1        2        3
//     second[i]  (q0, i)  (p0, i)  (q1, i)  (p1, i)  ...
//     first[k]   (p0, k)  (q0, k)  (p1, k)  (q1, k)  ...
//
// Targets with under 16 lanes give a pair one lane, and count its other order with i and k
// exchanged.
#if defined(NQUEENS_COLOUR_PAIRS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_COLOUR_PAIRS_INL
#undef NQUEENS_COLOUR_PAIRS_INL
#else
#define NQUEENS_COLOUR_PAIRS_INL
#endif

#include <algorithm>

#include "core/engines/colour/cells.hpp"
#include "core/engines/colour/cover.hpp"
#include "core/engines/colour/diagonals.hpp"
#include "core/engines/colour/slices-inl.hpp"
#include "core/engines/colour/task.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::colour::HWY_NAMESPACE {

inline constexpr bool kBothOrders = kWidth == 16;
inline constexpr std::size_t kPairs = kBothOrders ? 8 : kWidth;

/// Eight lanes load their slices as two stretches of four rows of one parity.
inline constexpr PassLimits kPassLimits{kPairs, kWidth == 8 ? 8 : kLargestBoard};

/// The most groups that are counted at once: their slices for one column stay in registers.
inline constexpr int kMostGroups = 6;

/// For each lane's two rows, the placements of a group that leave their squares in a column open.
class Open {
 public:
  HWY_INLINE Open() {}  // an implicit one would lack the target's attributes

#if HWY_MAX_BYTES == 64
  HWY_INLINE explicit Open(Words first) : rows_{first} {}
  [[nodiscard]] HWY_INLINE Words second() const { return hn::Shuffle2301(rows_[0]); }
#else
  HWY_INLINE Open(Words first, Words second) : rows_{first, second} {}
  [[nodiscard]] HWY_INLINE Words second() const { return rows_[1]; }
#endif
  [[nodiscard]] HWY_INLINE Words first() const { return rows_[0]; }

  /// Counts the placements that a queen in this column and one in the other complete.
  HWY_INLINE void pair_with(const Open& other, BitCounter& counter) const {
    counter.add(second() & other.first());
    if (!kBothOrders) counter.add(first() & other.second());
  }

  /// Returns that count summed over some groups. Lanes in which `kept` is zero give zero; the
  /// others must hold BitCounter::kKept.
  template <int Groups>
  static HWY_INLINE Words count_pairs(const Open (&left)[Groups], const Open (&right)[Groups],
                                      Words kept) {
#if HWY_ARCH_X86 && HWY_TARGET == HWY_AVX3_DL
    if constexpr (Groups == 1) {
      return hn::PopulationCount(Words{
          _mm512_ternarylogic_epi32(kept.raw, left[0].second().raw, right[0].first().raw, 0x80)});
    }
#endif
    BitCounter counter;
    for (int g = 0; g < Groups; ++g) left[g].pair_with(right[g], counter);
    return counter.total(kept);
  }

 private:
  Words rows_[kBothOrders ? 1 : 2];
};

/// A pass, laid out in lanes.
class PassLanes {
 public:
  PassLanes(const Pass& pass, const Task& task, Frame frame) {
    int lowest = kLargestBoard, highest = 0;
    for (const RowPair& pair : pass) {
      lowest = std::min(lowest, pair.first);
      highest = std::max(highest, pair.second);
    }
    falling_ = frame.falling(lowest % 2, 1);
    rising_ = 32 + Frame::rising(lowest % 2, 1);
    runs_ = {lowest / 2, std::max(highest / 2 - 3, 0)};
    for (std::size_t lane = 0; lane < pass.size() * kWidth / kPairs; ++lane) {
      const RowPair& pair = pass[lane * kPairs / kWidth];
      const bool exchanged = kBothOrders && lane % 2 == 1;
      set_row(0, lane, exchanged ? pair.second : pair.first, task);
      set_row(1, lane, exchanged ? pair.first : pair.second, task);
      for (int gap = 1; gap < kMostOddColumns; ++gap) {
        peaceful_[gap][lane] = 2 * gap == pair.second - pair.first ? 0 : BitCounter::kKept;
      }
    }
#if HWY_MAX_BYTES == 64
    for (int column = 0; column < kMostOddColumns; ++column) {
      const Words rows = hn::BitCast(Tag<Word>(), load(rows_[0]));
      store(rows + splat<Word>(falling_ - column), slice_of_[0] + column * kWidth);
      store(rows + splat<Word>(rising_ + column), slice_of_[1] + column * kWidth);
    }
#endif
  }

  /// For every two `free` columns, counts the ways to complete the list's placements with them, and
  /// adds that to the cell of the whole set of columns.
  HWY_INLINE void count(const Word* slices, std::size_t groups, OddSet free, Word* cells) const {
    using Version = void (PassLanes::*)(const Word*, OddSet, Word*) const;
    static constexpr Version kByGroups[kMostGroups] = {
        &PassLanes::count_groups<1>, &PassLanes::count_groups<2>, &PassLanes::count_groups<3>,
        &PassLanes::count_groups<4>, &PassLanes::count_groups<5>, &PassLanes::count_groups<6>};
    if constexpr (kWidth >= 8) {
      static constexpr Version kByColumns[] = {
          &PassLanes::count_short<4>, &PassLanes::count_short<5>, &PassLanes::count_short<6>,
          &PassLanes::count_short<7>, &PassLanes::count_short<8>, &PassLanes::count_short<9>,
          &PassLanes::count_short<10>};
      const std::size_t version = hwy::PopCount(free) - 4;
      if (groups == 1 && version < std::size(kByColumns)) {
        return (this->*kByColumns[version])(slices, free, cells);
      }
    }
    for (; groups > kMostGroups; groups -= kMostGroups, slices += kMostGroups * kSlices) {
      count_groups<kMostGroups>(slices, free, cells);
    }
    (this->*kByGroups[groups - 1])(slices, free, cells);
  }

 private:
  void set_row(int side, std::size_t lane, int row, const Task& task) {
    const int index = row / 2;
    const int in_runs = index < runs_[0] + 4 ? index - runs_[0] : index - runs_[1] + 4;
    rows_[side][lane] = kWidth == 8 ? in_runs : index;
    for (const int column : Bits(task.allowed_odd(row)))
      allowed_[side][column * kWidth + lane] = ~0U;
  }

  /// Returns the placements that leave each lane's squares open in one column. `lanes` is that
  /// column times kWidth.
  [[nodiscard]] HWY_INLINE Open open_squares(const Word* slices, std::size_t lanes) const {
#if HWY_MAX_BYTES == 64
    // Loading from the column's first slice would cross a cache line, and cost a tenth of the run.
    const auto of_squares = [&](int direction) HWY_ATTR {
      const Word* const all = slices + 32 * direction;
      return look_up(load(all), load(all + kWidth), load(slice_of_[direction] + lanes));
    };
    return Open(of_squares(0) & of_squares(1) & load(allowed_[0] + lanes));
#else
    const std::size_t column = lanes / kWidth;
    const Word* const falling = slices + falling_ - column;
    const Word* const rising = slices + rising_ + column;
    const Tag<Word> d;
#if HWY_MAX_BYTES == 32
    const auto runs = [&](const Word* from) HWY_ATTR {
      const hn::Half<Tag<Word> > half;
      return hn::Combine(d, hn::LoadU(half, from + runs_[1]), hn::LoadU(half, from + runs_[0]));
    };
    const Words open = runs(falling) & runs(rising);
    const auto side = [&](int i) HWY_ATTR {
      return hn::TableLookupLanes(open, hn::IndicesFromVec(d, load(rows_[i]))) &
             load(allowed_[i] + lanes);
    };
#else
    const auto side = [&](int i) HWY_ATTR {
      const auto rows = load(rows_[i]);
      return hn::GatherIndex(d, falling, rows) & hn::GatherIndex(d, rising, rows) &
             load(allowed_[i] + lanes);
    };
#endif
    return {side(0), side(1)};
#endif
  }

  /// Counts a list of one group, as most are up to N=24. Unrolled, its slices all stay in
  /// registers.
  template <int Columns>
  HWY_NOINLINE void count_short(const Word* HWY_RESTRICT slices, OddSet free,
                                Word* HWY_RESTRICT cells) const {
    Open open[Columns][1];
    std::size_t gap_of[Columns], cell_step[Columns];
    std::size_t left = free;
#pragma GCC unroll 16
    for (int k = 0; k < Columns; ++k, left &= left - 1) {
      const std::size_t column = __builtin_ctzll(left);
      gap_of[k] = column * kWidth;
      cell_step[k] = kCellBytes[column];
      open[k][0] = open_squares(slices, gap_of[k]);
    }
#pragma GCC unroll 16
    for (int i = 0; i + 1 < Columns; ++i) {
      char* const with_left = opaque(reinterpret_cast<char*>(cells) + cell_step[i]);
      const Word* const peaceful = opaque(&peaceful_[0][0] - gap_of[i]);
#pragma GCC unroll 16
      for (int k = i + 1; k < Columns; ++k) {
        Word* const cell = reinterpret_cast<Word*>(with_left + cell_step[k]);
        store(load(cell) + Open::count_pairs(open[i], open[k], load(peaceful + gap_of[k])), cell);
      }
    }
  }

  static constexpr auto kCellBytes = [] {
    std::array<std::size_t, kMostOddColumns> bytes{};
    for (int i = 0; i < kMostOddColumns; ++i) bytes[i] = kCellSteps[i] * kWidth * sizeof(Word);
    return bytes;
  }();

  template <int Groups>
  HWY_NOINLINE void count_groups(const Word* HWY_RESTRICT slices, OddSet free,
                                 Word* HWY_RESTRICT cells) const {
    Open open[kMostOddColumns][Groups];
    std::size_t gap_of[kMostOddColumns], cell_step[kMostOddColumns];
    std::size_t columns = 0;
    for (const int column : Bits(free)) {
      for (int g = 0; g < Groups; ++g)
        open[columns][g] = open_squares(slices + g * kSlices, column * kWidth);
      gap_of[columns] = column * kWidth;
      cell_step[columns++] = kCellSteps[column] * kWidth;
    }
    for (std::size_t i = 0; i + 1 < columns; ++i) {
      Open left[Groups];
      for (int g = 0; g < Groups; ++g) left[g] = open[i][g];
      Word* const with_left = opaque(cells + cell_step[i]);
      const Word* const peaceful = opaque(&peaceful_[0][0] - gap_of[i]);
      for (std::size_t k = i + 1; k < columns; ++k) {
        Word* const cell = with_left + cell_step[k];
        store(load(cell) + Open::count_pairs(left, open[k], load(peaceful + gap_of[k])), cell);
      }
    }
  }

  alignas(64) std::int32_t rows_[2][kWidth] = {};
  alignas(64) Word allowed_[2][kMostOddColumns * kWidth] = {};
#if HWY_MAX_BYTES == 64
  /// By direction: which slice holds the diagonal of each lane's square.
  alignas(64) Word slice_of_[2][kMostOddColumns * kWidth];
#endif
  /// By the distance of two odd columns: the lanes whose two squares share no diagonal.
  alignas(64) Word peaceful_[kMostOddColumns][kWidth] = {};
  int falling_, rising_;  ///< the slices of the first square of the rows' parity
  std::array<int, 2> runs_;
};

}  // namespace nqueens::colour::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

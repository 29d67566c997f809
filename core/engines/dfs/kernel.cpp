// A depth-first search in which no branch depends on a single board.
//
// Each depth keeps a batch of partial boards as parallel arrays. A step gives a whole vector of
// them their next queen, packs the children that can still be finished into the next depth's
// batch, and packs the parents that have squares left to try back into their own:
//
//     depth d     | a | b | c | d |  --step-->  | a | d |              b and c are used up
//     depth d+1   | p | q |                     | p | q | a'| c'| d'|  b' was a dead end
//
// A full batch is descended first, so the whole search stays in cache.
#include "core/engines/dfs/kernel.hpp"

#include <algorithm>
#include <utility>

#include "core/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engines/dfs/kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/engines/dfs/diagonals-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::dfs::HWY_NAMESPACE {
namespace {

constexpr std::size_t kBatch = 256;

/// Packing costs more than arithmetic, so it pays to test several rows before keeping a child, and
/// a few more if they are all that is left, since then the columns can be tested too.
constexpr int kLookahead = 4;
constexpr int kLookaheadToEnd = 7;

/// The columns that are free, the two kinds of diagonal that are attacked, the squares of the
/// board's next row that are still to try and, when listing, the two halves of the path so far.
enum Field { kColumns, kFalling, kRising, kUntried, kPathHigh, kPathLow, kFields };

/// A step adds at most kBatch boards to a batch that had fewer; the rest is slack for whole
/// vectors.
struct Batch {
  alignas(64) Word field[kFields][2 * kBatch + 48];
  std::size_t size;
};

/// One vector of boards.
template <int Fields>
struct Boards {
  HWY_INLINE Boards(const Batch& batch, std::size_t at) {
    for (int f = 0; f < Fields; ++f) field[f] = load(batch.field[f] + at);
  }
  HWY_INLINE void append(Choice<Word> chosen, Batch& batch, std::size_t& size) const {
    const Packer<Word> pack(chosen);
    for (int f = 0; f < Fields; ++f) store(pack(field[f]), batch.field[f] + size);
    size += pack.count();
  }
  HWY_INLINE Words& operator[](int f) { return field[f]; }

  Words field[Fields];
};

class VectorKernel final : public Kernel {
 public:
  std::uint64_t count(const FreeRows& rows, const Stop& stop) override {
    if (rows.order == Order::kOutwards) {
      search<Order::kOutwards, false>(rows, stop);
    } else {
      search<Order::kDownwards, false>(rows, stop);
    }
    return found_;
  }

  void list(const FreeRows& rows, std::vector<Path>& paths, const Stop& stop) override {
    paths_ = &paths;
    search<Order::kDownwards, true>(rows, stop);
  }

  [[nodiscard]] std::uint64_t boards_expanded() const override { return expanded_; }

 private:
  template <Order Going, bool Listing>
  void search(const FreeRows& rows, const Stop& stop) {
    rows_ = &rows;
    found_ = 0;
    for (int depth = 0; depth < rows.count; ++depth) batches_[depth].size = 0;
    Batch& root = batches_[0];
    for (auto& field : root.field) field[0] = 0;
    root.field[kColumns][0] = rows.columns;
    root.field[kFalling][0] = rows.falling;
    root.field[kRising][0] = rows.rising;
    root.field[kUntried][0] = rows.allowed[0];
    root.size = rows.allowed[0] != 0 ? 1 : 0;
    for (int depth = 0; depth <= rows.count - kFewestRows; ++depth) {
      drain<Going, Listing>(depth, 1, stop);
    }
  }

  /// Steps a batch while it holds `floor` boards, going deeper whenever the next is full.
  template <Order Going, bool Listing>
  void drain(int depth, std::size_t floor, const Stop& stop) {
    const int rows_below = rows_->count - 1 - depth;
    while (batches_[depth].size >= floor) {
      stop.check();
      dispatch_step<Going, Listing>(depth, rows_below);
      if (rows_below > 2) drain<Going, Listing>(depth + 1, kBatch, stop);
    }
  }

  template <Order Going, bool Listing, int Ahead = 2>
  HWY_INLINE void dispatch_step(int depth, int rows_below) {
    if (rows_below == Ahead) return step<Going, Listing, Ahead, true>(depth);
    if constexpr (Ahead < kLookaheadToEnd) {
      dispatch_step<Going, Listing, Ahead + 1>(depth, rows_below);
    } else {
      step<Going, Listing, kLookahead, false>(depth);
    }
  }

  /// Gives each of the newest kBatch boards at a depth its next queen. A child lives if each of the
  /// next `Ahead` rows has a square for it and, when those are all the rows left (`ToEnd`), each
  /// free column has one too.
  template <Order Going, bool Listing, int Ahead, bool ToEnd>
  HWY_NOINLINE void step(int depth) {
    constexpr int kCarried = Listing ? kFields : kPathHigh;
    Batch& from = batches_[depth];
    Batch& to = batches_[depth + 1];
    const std::size_t end = from.size, begin = end - std::min(end, kBatch);
    const Diagonals<Going, Ahead> diagonals(*rows_, depth);
    Word allowed[Ahead + 1];  // a copy, which stores to the batches cannot alias
    std::copy_n(&rows_->allowed[depth], Ahead + 1, allowed);
    const Word first_row = rows_->row[depth + 1], second_row = rows_->row[depth + 2];
    const Shift<Word> last_gap(std::max(first_row, second_row) - std::min(first_row, second_row));
    const Shift<Word> digit(Listing ? digit_position(depth) % 32 : 0);
    const Words in_high = splat(depth < kDigitsPerWord ? ~0U : 0U);
    std::size_t parents = begin, children = to.size, found = 0;
    // Lanes past the end get no queen, and no column for a child.
    for (const Field field : {kUntried, kColumns}) store(splat(0U), from.field[field] + end);

    for (std::size_t i = begin; i < end; i += kLanes<Word>) {
      Boards<kCarried> parent(from, i), child = parent;
      const Words queen = lowest_bit(parent[kUntried]);
      child[kColumns] = parent[kColumns] ^ queen;
      parent[kUntried] = parent[kUntried] ^ queen;
      parent.append(is_nonzero(parent[kUntried]), from, parents);
      diagonals.place(queen, child[kFalling], child[kRising]);
      // Outwards, the diagonals already hold nearly all that `allowed` says, and rows that are only
      // looked at can do without it.
      const auto open_in = [&](int ahead) HWY_ATTR {
        const Words open = diagonals.open(child[kColumns], ahead, child[kFalling], child[kRising]);
        const bool looked_at = Going == Order::kOutwards && Ahead > 2 && ahead > 1;
        return looked_at ? open : open & splat(allowed[ahead]);
      };
      child[kUntried] = open_in(1);
      if constexpr (Listing) {
        const Words column = digit.left(bit_index(queen));
        child[kPathHigh] = hn::OrAnd(parent[kPathHigh], in_high, column);
        child[kPathLow] = parent[kPathLow] | hn::AndNot(in_high, column);
      }

      Words open = open_in(2);
      Words least = open;               // zero once any row is closed
      Words orphans = child[kColumns];  // that no later row can take
      for (int ahead = 3; ahead <= Ahead; ++ahead) {
        const Words before = std::exchange(open, open_in(ahead));
        least = hn::Min(least, open);
        if (ahead % 2 == 1) orphans = without_either(orphans, before, open);
      }
      if (Ahead % 2 == 0) orphans = hn::AndNot(open, orphans);

      if constexpr (ToEnd && Ahead == 2) {
        found += close<Listing>(child, is_nonzero(queen), open, last_gap);
        continue;
      } else if constexpr (ToEnd) {
        // An orphan is this row's only choice, and two are the end. With none, `below` is all ones.
        const Words below = orphans - splat(1U);
        const Words any =
            hn::BitCast(Tag<Word>(), hn::BroadcastSignBit(hn::BitCast(Tag<std::int32_t>(), below)));
        child[kUntried] = child[kUntried] & (orphans | any);
        least = hn::IfThenElseZero(are_disjoint(orphans, below), least);
      }
      child.append(is_nonzero(hn::Min(least, child[kUntried])), to, children);
    }
    from.size = parents;
    to.size = children;
    found_ += found;
    expanded_ += end - begin;
  }

  /// Two rows and two columns remain, so the queens go either left to right or right to left.
  template <bool Listing, int Fields>
  HWY_INLINE std::size_t close(Boards<Fields>& board, Choice<Word> alive, Words last_open,
                               const Shift<Word>& gap) {
    const Words both = board[kColumns];
    const Words low = lowest_bit(both), high = both ^ low;
    alive = hn::And(alive, hn::Ne(gap.left(low), high));
    const Choice<Word> ways[2] = {
        hn::And(alive, hn::Eq((board[kUntried] & low) | (last_open & high), both)),
        hn::And(alive, hn::Eq((board[kUntried] & high) | (last_open & low), both))};
    if constexpr (Listing) {
      for (Word way = 0; way < 2; ++way) {
        const Packer<Word> pack(ways[way]);
        Word highs[kLanes<Word>], lows[kLanes<Word>];
        store(pack(board[kPathHigh]), highs);
        store(pack(board[kPathLow] | splat(way)), lows);
        for (std::size_t i = 0; i < pack.count(); ++i) {
          paths_->push_back(Path{highs[i]} << 32 | lows[i]);
        }
      }
    }
    return hn::CountTrue(Tag<Word>(), ways[0]) + hn::CountTrue(Tag<Word>(), ways[1]);
  }

  Batch batches_[kLargestBoard];
  const FreeRows* rows_ = nullptr;
  std::vector<Path>* paths_ = nullptr;
  std::uint64_t found_ = 0;
  std::uint64_t expanded_ = 0;
};

}  // namespace

// Default-initialised, so that the pages of depths that are never reached stay untouched.
std::unique_ptr<Kernel> new_kernel() { return std::unique_ptr<Kernel>(new VectorKernel); }

}  // namespace nqueens::dfs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::dfs {

std::unique_ptr<Kernel> make_kernel(Simd simd) {
  using Factory = std::unique_ptr<Kernel> (*)();
  constexpr std::array<Factory, kSimdCount> kVersions = NQUEENS_VERSIONS(new_kernel);
  return kVersions[static_cast<std::size_t>(simd)]();
}

}  // namespace nqueens::dfs
#endif

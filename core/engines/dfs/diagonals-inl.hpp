// How a board's two words of attacked diagonals take a queen, and what they say of a later row.
// Each order of rows has its own way; `ahead` counts rows in that order, from the one being filled.
#if defined(NQUEENS_DFS_DIAGONALS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_DFS_DIAGONALS_INL
#undef NQUEENS_DFS_DIAGONALS_INL
#else
#define NQUEENS_DFS_DIAGONALS_INL
#endif

#include <algorithm>

#include "core/engines/dfs/rows.hpp"
#include "core/lanes/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::dfs::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)
using Word = std::uint32_t;

// Both versions keep copies of the rows, which the kernel's stores cannot alias.
template <Order, int Ahead>
class Diagonals;

/// The words are the attacked squares of the next row, and slide along as the search descends.
template <int Ahead>
class Diagonals<Order::kDownwards, Ahead> {
 public:
  HWY_INLINE Diagonals(const FreeRows& rows, int depth) {
    std::copy_n(&rows.row[depth], Ahead + 1, row_);
  }

  HWY_INLINE void place(Words queen, Words& falling, Words& rising) const {
    const Shift<Word> gap(row_[1] - row_[0]);
    falling = gap.left(falling | queen);
    rising = gap.right(rising | queen);
  }

  [[nodiscard]] HWY_INLINE Words open(Words columns, int ahead, Words falling, Words rising) const {
    if (ahead == 1) return without_either(columns, falling, rising);
    const Shift<Word> distance(row_[ahead] - row_[1]);
    return without_either(columns, distance.left(falling), distance.right(rising));
  }

 private:
  Word row_[Ahead + 1];
};

/// Each diagonal keeps one bit: a falling one its column in the bottom free row, and a rising one
/// its column in the top free row, had the board gone on to the right.
template <int Ahead>
class Diagonals<Order::kOutwards, Ahead> {
 public:
  HWY_INLINE Diagonals(const FreeRows& rows, int depth) : top_(rows.top), bottom_(rows.bottom) {
    std::copy_n(&rows.row[depth], Ahead + 1, row_);
  }

  HWY_INLINE void place(Words queen, Words& falling, Words& rising) const {
    falling = falling | Shift<Word>(bottom_ - row_[0]).left(queen);
    rising = rising | Shift<Word>(row_[0] - top_).left(queen);
  }

  [[nodiscard]] HWY_INLINE Words open(Words columns, int ahead, Words falling, Words rising) const {
    return without_either(columns, Shift<Word>(bottom_ - row_[ahead]).right(falling),
                          Shift<Word>(row_[ahead] - top_).right(rising));
  }

 private:
  Word row_[Ahead + 1];
  Word top_, bottom_;
};

}  // namespace nqueens::dfs::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

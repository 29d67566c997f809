// Counts tails of no queen or one, which are too short for the counting of pairs. Compiled once for
// each target.
#if defined(NQUEENS_COLOUR_SHORT_TAILS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_COLOUR_SHORT_TAILS_INL
#undef NQUEENS_COLOUR_SHORT_TAILS_INL
#else
#define NQUEENS_COLOUR_SHORT_TAILS_INL
#endif

#include "core/engines/colour/lists-inl.hpp"
#include "core/engines/colour/results-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::colour::HWY_NAMESPACE {

/// Counts the tails of the placements that `bases` holds before `end`.
inline void count_short_tails(const Task& task, const SquareTable& odd_squares, const Level& bases,
                              std::size_t end, Results& results) {
  const auto bases_leaving_open = [&](Mask rows, OddSet columns) -> Word {
    Diagonals tail;
    for (const int row : Bits(rows)) {
      if ((task.allowed_odd(row) & columns) == 0) return 0;
      tail = odd_squares[row][std::countr_zero(columns)];
    }
    Word open = 0;
    for (std::size_t i = Level::kStart; i < end; ++i) {
      open += tail.meets({bases.falling()[i], bases.rising()[i]}) ? 0 : 1;
    }
    return open;
  };
  const std::span<const OddSet> columns = task.tail_columns;
  for (std::size_t member = 0; member < task.tail_rows.size(); ++member) {
    for (std::size_t at = 0; at < columns.size(); at += kWidth) {
      Word counts[kWidth] = {};
      for (std::size_t i = 0; i < kWidth && at + i < columns.size(); ++i) {
        counts[i] = bases_leaving_open(task.tail_rows[member], columns[at + i]);
      }
      results.add(member, at, load(counts));
    }
  }
}

}  // namespace nqueens::colour::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

// A board kept twice, by rows and by columns, with a line in each lane. Placing a queen and finding
// the tightest of all 64 lines is then a few operations on each vector. Compiled once for each
// target.
#if defined(NQUEENS_FEWEST_LINES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_FEWEST_LINES_INL
#undef NQUEENS_FEWEST_LINES_INL
#else
#define NQUEENS_FEWEST_LINES_INL
#endif

#include <array>
#include <cstdlib>

#include "core/board/board.hpp"
#include "core/lanes/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::fewest::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using namespace lanes::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

/// The rows, then the columns.
struct alignas(64) LineMasks {
  Mask of[2][kLargestBoard];
};

/// The rows that have no queen, then the columns.
using FreeLines = std::array<Mask, 2>;

/// A line's number of squares, then its distance from the centre, then which line it is. Central
/// lines go first because their queens attack the most.
struct LineKey {
  static constexpr int kSquaresShift = 12, kDistanceShift = 6;

  [[nodiscard]] int squares() const { return static_cast<int>(bits >> kSquaresShift); }
  [[nodiscard]] Mask allowed(const LineMasks& lines) const { return lines.of[side()][line()]; }
  [[nodiscard]] Square square(int across) const {
    return side() == 0 ? Square{line(), across} : Square{across, line()};
  }
  [[nodiscard]] int side() const { return bits / kLargestBoard % 2; }
  [[nodiscard]] int line() const { return bits % kLargestBoard; }

  Mask bits;
};

class LineStepper {
 public:
  LineStepper() {
    for (int line = 0; line < kLargestBoard; ++line) {
      bits_[line] = bit(line);
      for (int other = 0; other < kLargestBoard; ++other)
        distances_[line][other] = std::abs(line - other);
    }
  }

  /// Makes ready for a board, and fills in its lines.
  FreeLines start(const Board& board, LineMasks& lines) {
    n_ = board.size();
    lines = {};
    Mask columns = 0;
    for (const int row : Bits(board.free_rows())) {
      lines.of[0][row] = board.allowed(row);
      columns |= board.allowed(row);
      for (const int column : Bits(board.allowed(row))) lines.of[1][column] |= bit(row);
    }
    for (int i = 0; i < 2 * kLargestBoard; ++i) {
      const int line = i % kLargestBoard;
      keys_.of[i / kLargestBoard][line] =
          std::abs(2 * line - n_ + 1) << LineKey::kDistanceShift | i;
    }
    return {board.free_rows(), columns};
  }

  /// Removes the squares that a queen on `square` attacks, and returns the key of the tightest
  /// line. `queen` is 1, or 0 to remove nothing. `see` is given each vector of the lines' numbers
  /// of squares, and which of them are free.
  template <class See>
  HWY_INLINE LineKey tightest_after(const LineMasks& lines, FreeLines free, Square square,
                                    Mask queen, LineMasks& after, const See& see) const {
    const int at[2] = {square.row, square.column};
    Words least = splat(~0U);
    const int end = kLanes<Mask> == 16 ? kLargestBoard : n_;  // two vectors are quicker unrolled
#pragma GCC unroll 2
    for (int side = 0; side < 2; ++side) {
      const Words own = splat(queen << at[1 - side]), free_lines = splat(free[side]);
      for (int i = 0; i < end; i += static_cast<int>(kLanes<Mask>)) {
        const Words distance = load(&distances_[at[side]][i]);
        const Words left =
            hn::AndNot(own | own << distance | own >> distance, load(&lines.of[side][i]));
        store(left, &after.of[side][i]);
        const Words squares = hn::PopulationCount(left);
        const Words key = hn::ShiftLeft<LineKey::kSquaresShift>(squares) | load(&keys_.of[side][i]);
        const Choice<Mask> is_free = hn::TestBit(free_lines, load(&bits_[i]));
        least = hn::IfThenElse(is_free, hn::Min(least, key), least);
        see(squares, is_free);
      }
    }
    return {hn::GetLane(hn::MinOfLanes(Tag<Mask>(), least))};
  }

 private:
  LineMasks keys_{};
  alignas(64) Mask bits_[kLargestBoard];
  alignas(64) Mask distances_[kLargestBoard][kLargestBoard];
  int n_ = 0;
};

}  // namespace nqueens::fewest::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

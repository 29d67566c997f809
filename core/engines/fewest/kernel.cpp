// A board is kept twice, by rows and by columns, with a line in each lane. Placing a queen and
// finding the tightest of all 64 lines is then a few operations on each vector.
#include "core/engines/fewest/kernel.hpp"

#include <array>
#include <cstdlib>

#include "core/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engines/fewest/kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::fewest::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using namespace lanes::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

constexpr int kStep = kLanes<Mask>;

/// The rows, then the columns.
struct alignas(64) LineMasks {
  Mask of[2][kLargestBoard];
};

/// A line's key is its number of squares, then its distance from the centre, then which line it is.
/// Central lines go first because their queens attack the most.
constexpr int kSquaresShift = 12, kDistanceShift = 6;

class LineKernel final : public Kernel {
 public:
  LineKernel() {
    for (int line = 0; line < kLargestBoard; ++line) {
      bits_[line] = bit(line);
      for (int other = 0; other < kLargestBoard; ++other)
        distances_[line][other] = std::abs(line - other);
    }
  }

  std::uint64_t search(const Board& board, std::vector<Placement>* found, std::size_t most,
                       const Stop& stop) override {
    if (board.is_dead()) return 0;
    n_ = board.size();
    found_ = found, most_ = most, stop_ = &stop;
    queens_ = board.queens();
    if (board.free_rows() == 0) return record();
    LineMasks lines{};
    Mask columns = 0;
    for (const int row : Bits(board.free_rows())) {
      columns |= lines.of[0][row] = board.allowed(row);
      for (const int column : Bits(board.allowed(row))) lines.of[1][column] |= bit(row);
    }
    for (int i = 0; i < 2 * kLargestBoard; ++i) {
      const int line = i % kLargestBoard;
      keys_.of[i / kLargestBoard][line] = std::abs(2 * line - n_ + 1) << kDistanceShift | i;
    }
    stop.check();
    const std::array free{board.free_rows(), columns};
    return fill(lines, free, tightest_after(lines, free, {0, 0}, 0, lines));
  }

  [[nodiscard]] std::uint64_t boards_expanded() const override { return expanded_; }

 private:
  std::uint64_t record() {
    if (found_ != nullptr) found_->push_back(queens_);
    return 1;
  }

  /// Removes the attacks of a queen, who may be 0 for none, and returns the least key.
  HWY_INLINE Mask tightest_after(const LineMasks& lines, std::array<Mask, 2> free,
                                 std::array<int, 2> square, Mask queen, LineMasks& after) const {
    Words least = splat(~0U);
    for (int side = 0; side < 2; ++side) {
      const Words own = splat(queen << square[1 - side]), free_lines = splat(free[side]);
      for (int i = 0; i < n_; i += kStep) {
        const Words distance = load(&distances_[square[side]][i]);
        const Words left =
            hn::AndNot(own | own << distance | own >> distance, load(&lines.of[side][i]));
        store(left, &after.of[side][i]);
        const Words key =
            hn::ShiftLeft<kSquaresShift>(hn::PopulationCount(left)) | load(&keys_.of[side][i]);
        least =
            hn::IfThenElse(hn::TestBit(free_lines, load(&bits_[i])), hn::Min(least, key), least);
      }
    }
    return hn::GetLane(hn::MinOfLanes(Tag<Mask>(), least));
  }

  std::uint64_t fill(const LineMasks& lines, std::array<Mask, 2> free, Mask key) {
    const int side = key / kLargestBoard % 2, line = key % kLargestBoard;
    std::uint64_t total = 0;
    for (const int across : Bits(lines.of[side][line])) {
      const int row = side == 0 ? line : across, column = line + across - row;
      queens_[row] = static_cast<std::uint8_t>(column);
      const std::array rest{free[0] ^ bit(row), free[1] ^ bit(column)};
      if (rest[0] == 0) return record();
      if (++expanded_ % 4096 == 0) stop_->check();
      LineMasks after;
      const Mask next = tightest_after(lines, rest, {row, column}, 1, after);
      if (next >> kSquaresShift == 0) continue;
      total += fill(after, rest, next);
      if (found_ != nullptr && found_->size() >= most_) break;
    }
    return total;
  }

  LineMasks keys_{};
  alignas(64) Mask bits_[kLargestBoard];
  alignas(64) Mask distances_[kLargestBoard][kLargestBoard];
  int n_ = 0;
  Placement queens_{};
  std::vector<Placement>* found_ = nullptr;
  std::size_t most_ = 0;
  const Stop* stop_ = nullptr;
  std::uint64_t expanded_ = 0;
};

}  // namespace

std::unique_ptr<Kernel> new_kernel() { return std::make_unique<LineKernel>(); }

}  // namespace nqueens::fewest::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::fewest {

std::unique_ptr<Kernel> make_kernel(Simd simd) {
  using Factory = std::unique_ptr<Kernel> (*)();
  constexpr std::array<Factory, kSimdCount> kVersions = NQUEENS_VERSIONS(new_kernel);
  return kVersions[static_cast<std::size_t>(simd)]();
}

}  // namespace nqueens::fewest
#endif

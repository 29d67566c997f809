// A depth-first search that always fills the tightest line.
#include "core/engines/fewest/kernel.hpp"

#include <array>

#include "core/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engines/fewest/kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/engines/fewest/lines-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::fewest::HWY_NAMESPACE {
namespace {

class LineKernel final : public Kernel {
 public:
  std::uint64_t search(const Board& board, std::vector<Placement>* found, std::size_t most,
                       const Stop& stop) override {
    if (board.is_dead()) return 0;
    found_ = found;
    most_ = most;
    stop_ = &stop;
    queens_ = board.queens();
    if (board.free_rows() == 0) return note();
    LineMasks lines;
    const FreeLines free = stepper_.start(board, lines);
    stop.check();
    return fill(lines, free, stepper_.tightest_after(lines, free, {0, 0}, 0, lines, Blind()));
  }

  [[nodiscard]] std::uint64_t boards_expanded() const override { return expanded_; }

 private:
  std::uint64_t note() {
    if (found_ != nullptr) found_->push_back(queens_);
    return 1;
  }

  struct Blind {
    HWY_INLINE void operator()(Words /*squares*/, Choice<Mask> /*is_free*/) const {}
  };

  std::uint64_t fill(const LineMasks& lines, FreeLines free, LineKey key) {
    std::uint64_t total = 0;
    for (const int across : Bits(key.allowed(lines))) {
      const auto [row, column] = key.square(across);
      queens_[row] = static_cast<std::uint8_t>(column);
      const std::array rest{free[0] ^ bit(row), free[1] ^ bit(column)};
      if (rest[0] == 0) return note();
      if (++expanded_ % 4096 == 0) stop_->check();
      LineMasks after;
      const LineKey next = stepper_.tightest_after(lines, rest, {row, column}, 1, after, Blind());
      if (next.squares() == 0) continue;
      total += fill(after, rest, next);
      if (found_ != nullptr && found_->size() >= most_) break;
    }
    return total;
  }

  LineStepper stepper_;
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

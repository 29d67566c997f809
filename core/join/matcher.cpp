// Two signatures that hold the same bit never match. So take the bit that both lists hold most
// often, and part the longer list X into its holders X1 and the rest X0:
//
//     count(X, Y) = count(X1, Y0) + count(X0, Y)
//
// Either list may be the one to be parted, and either may become the blocks once parting costs more
// than it saves. Each parting retires its bit, so signatures narrow, to 32-bit lanes in the end.
#include "core/join/matcher.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/join/buffer.hpp"
#include "core/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/join/matcher.cpp"
#include <hwy/foreach_target.h>

#include "core/join/block-inl.hpp"
#include "core/join/lists-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

// Costs, in probes. The optimum is flat: doubling any of them changes the time by about 1%. They
// are integers so that every compiler makes the same choices, and the work signature holds.
constexpr std::size_t kBlockCost = 150;
constexpr std::size_t kPartingCost = 200;
constexpr std::size_t kPartedPerProbe = 12;
constexpr std::size_t kAlwaysPart = 4000;

HWY_INLINE std::size_t blocks_cost(std::size_t members, std::size_t probes) {
  return (members + Block::kSize - 1) / Block::kSize * (kBlockCost + probes);
}

/// The cost of matching two lists without parting them.
HWY_INLINE std::size_t direct_cost(std::size_t a, std::size_t b) {
  return std::min(blocks_cost(a, b), blocks_cost(b, a));
}

HWY_INLINE bool might_part(std::size_t x, std::size_t y) {
  return std::max(x, y) > Block::kSize && direct_cost(x, y) > 3 * kPartingCost;
}

struct Parting {
  int index;
  bool of_y;
};

/// The most contested bit and the list to part on it, unless matching directly looks cheaper.
HWY_INLINE std::optional<Parting> choose_parting(std::size_t x, const Shares& in_x, std::size_t y,
                                                 const Shares& in_y, int width) {
  int best = 0;  // the product of the holders, above six bits of index
  for (int i = 0; i < width; ++i) best = std::max(best, in_x.holders[i] * in_y.holders[i] * 64 + i);
  if (best < 64) return std::nullopt;
  const int index = best % 64;
  const std::size_t direct = direct_cost(x, y);
  if (direct > kAlwaysPart) return Parting{index, x < y};
  const std::size_t x1 = in_x.holders_among(x, index), y1 = in_y.holders_among(y, index);
  const std::size_t part_x = direct_cost(x1, y - y1) + direct_cost(x - x1, y);
  const std::size_t part_y = direct_cost(y1, x - x1) + direct_cost(y - y1, x);
  const std::size_t overhead = kPartingCost + (x + y) / kPartedPerProbe;
  if (std::min(part_x, part_y) + overhead >= direct) return std::nullopt;
  return Parting{index, part_y < part_x};
}

class PartingMatcher final : public Matcher {
 public:
  explicit PartingMatcher(std::size_t capacity)
      : stack_(kMatcherRoom * capacity * sizeof(Signature) + 2 * kMargin) {}

  std::uint64_t count_disjoint(std::span<const Signature> a, std::span<const Signature> b,
                               const Stop& stop) override {
    if (a.empty() || b.empty()) return 0;
    stop_ = &stop;
    const Squeeze squeeze(bits_held(a) & bits_held(b) & ~kSpareBit);
    if (squeeze.width() <= 32) {
      return squeeze_and_count<std::uint32_t>(a, b, squeeze, stack_.data());
    }
    return squeeze_and_count<Signature>(a, b, squeeze, stack_.data());
  }

  [[nodiscard]] std::uint64_t probes() const override { return probes_; }

 private:
  /// Covers the padding of two lists, and a block read from the end of the second.
  static constexpr std::size_t kMargin = 8192;

  /// The stack's top once it holds this list, and the vector that a pass may write beyond it.
  template <class T>
  static std::byte* after(std::span<T> list) {
    return reinterpret_cast<std::byte*>(list.data()) + hwy::RoundUpTo(list.size_bytes() + 64, 64);
  }

  template <class T>
  std::uint64_t squeeze_and_count(std::span<const Signature> a, std::span<const Signature> b,
                                  const Squeeze& squeeze, std::byte* top) {
    const std::span<T> x = squeeze.copy(a, reinterpret_cast<T*>(top));
    const std::span<T> y = squeeze.copy(b, reinterpret_cast<T*>(after(x)));
    return count(x, y, squeeze.width(), after(y));
  }

  [[nodiscard]] bool has_room(const std::byte* top, std::size_t bytes) const {
    return static_cast<std::size_t>(top - stack_.data()) + bytes + kMargin <= stack_.capacity();
  }

  /// Overwrites both lists, and the stack from `top` up.
  template <class T>
  std::uint64_t count(std::span<T> x, std::span<T> y, int width, std::byte* top) {
    std::uint64_t total = 0;
    Shares in_x, in_y;
    bool know_y = false;
    while (!x.empty() && !y.empty()) {
      stop_->check();
      if (!has_room(top, x.size_bytes() + y.size_bytes())) break;
      if constexpr (sizeof(T) == 8) {
        if (width == 32) return total + squeeze_and_count<std::uint32_t>(x, y, Squeeze(~0U), top);
      }
      if (!might_part(x.size(), y.size())) break;
      in_x.sample(x);
      if (!std::exchange(know_y, true)) in_y.sample(y);
      const auto parting = choose_parting(x.size(), in_x, y.size(), in_y, width);
      if (!parting) break;
      const auto [index, of_y] = *parting;
      if (of_y) {
        std::swap(x, y);
        std::swap(in_x, in_y);
      }
      const Retire<T> retire(index, width--);
      in_y.holders[index] = in_y.holders[width];
      const std::span<T> holders = move_holders(x, retire, reinterpret_cast<T*>(top));
      const std::span<T> others = copy_others(y, retire, reinterpret_cast<T*>(after(holders)));
      total += count(holders, others, width, after(others));
    }
    return total + count_in_blocks<T>(x, y, width);
  }

  template <class T>
  std::uint64_t count_in_blocks(std::span<const T> members, std::span<const T> probes, int width) {
    if (members.empty() || probes.empty()) return 0;
    const std::size_t a = members.size(), b = probes.size();
    if (blocks_cost(b, a) < blocks_cost(a, b)) std::swap(members, probes);
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < members.size(); i += Block::kSize) {
      stop_->check();
      const auto block = members.subspan(i, std::min(Block::kSize, members.size() - i));
      total += block_.count_disjoint(block, probes, width);
      probes_ += probes.size();
    }
    return total;
  }

  Block block_;
  Buffer<std::byte> stack_;
  const Stop* stop_ = nullptr;
  std::uint64_t probes_ = 0;
};

}  // namespace

std::unique_ptr<Matcher> new_matcher(std::size_t capacity) {
  return std::make_unique<PartingMatcher>(capacity);
}

}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::join {

std::unique_ptr<Matcher> make_matcher(Simd simd, std::size_t capacity) {
  using Factory = std::unique_ptr<Matcher> (*)(std::size_t);
  constexpr std::array<Factory, kSimdCount> kVersions = NQUEENS_VERSIONS(new_matcher);
  return kVersions[static_cast<std::size_t>(simd)](capacity);
}

}  // namespace nqueens::join
#endif

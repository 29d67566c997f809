// Two signatures that hold the same bit never match. So take the bit that both lists hold most
// often, and part the longer list X into its holders X1 and the rest X0:
//
//     count(X, Y) = count(X1, Y0) + count(X0, Y)
//
// Either list may be the one to be parted, and either may become the blocks once parting costs more
// than it saves. Each parting retires its bit, so signatures narrow, to 32-bit lanes in the end.
// Long lists of wide signatures are first sorted on their most contested bits: see buckets-inl.hpp.
#include "core/engines/join/matcher.hpp"

#include <algorithm>
#include <cassert>
#include <optional>
#include <utility>

#include "core/lanes/buffer.hpp"
#include "core/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engines/join/matcher.cpp"
#include <hwy/foreach_target.h>

#include "core/engines/join/block-inl.hpp"
#include "core/engines/join/buckets-inl.hpp"
#include "core/engines/join/lists-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {
namespace {

// Costs, in probes. The optimum is flat: doubling any of them changes the time by about 1%. They
// are integers so that every compiler makes the same choices, and the work counters hold.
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
  const int index = most_contested(in_x, in_y, (Signature{1} << width) - 1);
  if (in_x.holders[index] == 0 || in_y.holders[index] == 0) return std::nullopt;
  const std::size_t direct = direct_cost(x, y);
  if (direct > kAlwaysPart) return Parting{index, x < y};
  const std::size_t x1 = in_x.holders_among(x, index), y1 = in_y.holders_among(y, index);
  const std::size_t part_x = direct_cost(x1, y - y1) + direct_cost(x - x1, y);
  const std::size_t part_y = direct_cost(y1, x - x1) + direct_cost(y - y1, x);
  const std::size_t overhead = kPartingCost + (x + y) / kPartedPerProbe;
  if (std::min(part_x, part_y) + overhead >= direct) return std::nullopt;
  return Parting{index, part_y < part_x};
}

template <class List, class CountPairs>
HWY_INLINE std::uint64_t weigh(const Ranked<List>& a, const Ranked<List>& b,
                               const CountPairs& pairs) {
  return 2 * pairs(a.below, b.below) + pairs(a.below, b.tied) + pairs(a.tied, b.below) +
         pairs(a.tied, b.tied);
}

/// A list, and the bits that any of its members holds.
struct Surveyed {
  explicit Surveyed(std::span<const Signature> members)
      : list(members), held(bits_held(members) & ~kSpareBit) {}

  std::span<const Signature> list;
  Signature held;
};

class PartingMatcher final : public Matcher {
 public:
  explicit PartingMatcher(std::size_t capacity)
      : capacity_(capacity), stack_(kMatcherRoom * capacity * sizeof(Signature) + 2 * kMargin) {}

  std::uint64_t weigh_pairs(const Halves& a, const Halves& b, const Stop& stop) override {
    stop_ = &stop;
    assert(std::max(a.below.size() + a.tied.size(), b.below.size() + b.tied.size()) <= capacity_);
    const Ranked<Surveyed> x{Surveyed(a.below), Surveyed(a.tied)};
    const Ranked<Surveyed> y{Surveyed(b.below), Surveyed(b.tied)};
    const Signature shared = (x.below.held | x.tied.held) & (y.below.held | y.tied.held);
    const Signature key = choose_key(a.below, b.below, shared);
    if (key == 0) {
      return weigh(x, y,
                   [&](const auto& s, const auto& t) HWY_ATTR { return count_unsorted(s, t); });
    }
    const Squeeze rest(shared & ~key);
    return rest.width() <= 32 ? sort_and_weigh<std::uint32_t>(a, b, Squeeze(key), rest)
                              : sort_and_weigh<Signature>(a, b, Squeeze(key), rest);
  }

  [[nodiscard]] std::uint64_t probes() const override { return probes_; }

 private:
  /// Covers the padding of two lists, and a block read from the end of the second.
  static constexpr std::size_t kMargin = 8192;

  /// The stack's top once it holds this list, and the vector that a pass may write beyond it.
  template <class T>
  [[nodiscard]] std::byte* after(std::span<T> list) const {
    auto* const top =
        reinterpret_cast<std::byte*>(list.data()) + hwy::RoundUpTo(list.size_bytes() + 64, 64);
    assert(stack_.data() < top &&
           top + Block::kSize * sizeof(T) <= stack_.data() + stack_.capacity());
    return top;
  }

  std::uint64_t count_unsorted(const Surveyed& a, const Surveyed& b) {
    if (a.list.empty() || b.list.empty()) return 0;
    const Squeeze squeeze(a.held & b.held);
    return squeeze.width() <= 32
               ? squeeze_and_count<std::uint32_t>(a.list, b.list, squeeze, stack_.data())
               : squeeze_and_count<Signature>(a.list, b.list, squeeze, stack_.data());
  }

  template <class T>
  std::uint64_t squeeze_and_count(std::span<const Signature> a, std::span<const Signature> b,
                                  const Squeeze& squeeze, std::byte* top) {
    const std::span<T> x = squeeze.copy(a, reinterpret_cast<T*>(top));
    const std::span<T> y = squeeze.copy(b, reinterpret_cast<T*>(after(x)));
    assert(squeeze.width() <= 8 * int{sizeof(T)});
    return count_by_parting(x, y, squeeze.width(), after(y));
  }

  /// The sorted lists and their copies take up to four fifths of the stack, and the buckets under
  /// a tenth.
  template <class T>
  std::uint64_t sort_and_weigh(const Halves& a, const Halves& b, const Squeeze& key,
                               const Squeeze& rest) {
    std::byte* top = stack_.data();
    const std::size_t keys = std::size_t{1} << key.width();
    const auto sorted = [&](std::span<const Signature> list) HWY_ATTR {
      const std::span members(reinterpret_cast<T*>(top), list.size());
      const std::span buckets(reinterpret_cast<Bucket*>(after(members)), keys);
      const std::span places(reinterpret_cast<std::uint32_t*>(after(buckets)), keys);
      const auto result =
          Buckets<T>::sort(list, key, rest, members.data(), buckets.data(), places, *stop_);
      top = after(result.buckets);
      return result;
    };
    const Ranked<Buckets<T>> sorted_a{sorted(a.below), sorted(a.tied)};
    const Ranked<Buckets<T>> sorted_b{sorted(b.below), sorted(b.tied)};
    return weigh(sorted_a, sorted_b, [&](const Buckets<T>& x, const Buckets<T>& y) HWY_ATTR {
      return count_by_buckets(x, y, key.width(), rest.width(), top);
    });
  }

  /// Parts on each of the key's low `key_bits`, and then counts what is left.
  template <class T>
  std::uint64_t count_by_buckets(Buckets<T> x, Buckets<T> y, int key_bits, int width,
                                 std::byte* top) {
    if (x.size == 0 || y.size == 0) return 0;
    if (key_bits-- == 0) {
      const std::span<T> xs = x.copy(reinterpret_cast<T*>(top));
      const std::span<T> ys = y.copy(reinterpret_cast<T*>(after(xs)));
      return count_by_parting(xs, ys, width, after(ys));
    }
    const auto [x1, x0] = x.part(key_bits);
    const auto [y1, y0] = y.part(key_bits);
    if (x1.size == 0 || y1.size == 0) return count_by_buckets(x, y, key_bits, width, top);
    // The second call reorders the buckets of the first, so it must come second.
    const bool part_x = y0.size <= x0.size;
    const std::uint64_t holders =
        count_by_buckets(part_x ? x1 : x0, part_x ? y0 : y1, key_bits, width, top);
    return holders + count_by_buckets(part_x ? x0 : x, part_x ? y : y0, key_bits, width, top);
  }

  [[nodiscard]] bool has_room(const std::byte* top, std::size_t bytes) const {
    return static_cast<std::size_t>(top - stack_.data()) + bytes + kMargin <= stack_.capacity();
  }

  /// Overwrites both lists, and the stack from `top` up.
  template <class T>
  std::uint64_t count_by_parting(std::span<T> x, std::span<T> y, int width, std::byte* top) {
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
      in_x.sample<T>(x);
      if (!std::exchange(know_y, true)) in_y.sample<T>(y);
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
      total += count_by_parting(holders, others, width, after(others));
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
  std::size_t capacity_;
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

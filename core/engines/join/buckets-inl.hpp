// A list of signatures sorted on a few of their bits, the key, which the members then drop.
//
// Parting such a list on a bit of the key moves only the buckets' descriptions. Members are copied
// once no bit of the key is left, when most boards' signatures have come to fit 32-bit lanes.
#if defined(NQUEENS_JOIN_BUCKETS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_JOIN_BUCKETS_INL
#undef NQUEENS_JOIN_BUCKETS_INL
#else
#define NQUEENS_JOIN_BUCKETS_INL
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>

#include "core/basics/stop.hpp"
#include "core/engines/join/lists-inl.hpp"
#include "core/lanes/buffer.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {

/// Chooses the bits to sort on, which are the most contested of the `shared` ones. It takes enough
/// of them to leave 32, unless the buckets would then be too short. It returns 0 if those are too
/// few to repay the sort.
HWY_INLINE Signature choose_key(std::span<const Signature> a, std::span<const Signature> b,
                                Signature shared) {
  constexpr int kFewestBits = 7;
  constexpr std::size_t kMembersPerBucket = 16;
  const auto most =
      static_cast<int>(std::bit_width(std::max(a.size(), b.size()) / kMembersPerBucket)) - 1;
  const int bits = std::min(std::popcount(shared) - 32, most);
  if (bits < kFewestBits) return 0;
  Shares in_a, in_b;
  in_a.sample(a);
  in_b.sample(b);
  Signature key = 0;
  for (int i = 0; i < bits; ++i) {
    key |= Signature{1} << most_contested(in_a, in_b, shared & ~key);
  }
  return key;
}

struct Bucket {
  std::uint32_t key, begin, size;
};

/// Some of the buckets of a sorted list.
template <class T>
struct Buckets {
  /// Sorts a list into `members`. `buckets` and `places` have room for every value of the key.
  static Buckets sort(std::span<const Signature> list, const Squeeze& key, const Squeeze& rest,
                      T* members, Bucket* buckets, std::span<std::uint32_t> places,
                      const Stop& stop) {
    constexpr std::size_t kAtOnce = 512;
    alignas(64) std::uint32_t keys[kAtOnce + kSlack];
    alignas(64) T rests[kAtOnce + kSlack];
    const std::size_t mask = places.size() - 1;
    const auto part_at = [&](std::size_t i) {
      stop.check();
      return list.subspan(i, std::min(kAtOnce, list.size() - i));
    };
    std::ranges::fill(places, 0);
    for (std::size_t i = 0; i < list.size(); i += kAtOnce) {
      for (const std::uint32_t k : key.copy(part_at(i), keys)) ++places[k & mask];
    }
    std::size_t filled = 0;
    for (std::uint32_t k = 0, begin = 0; k < places.size(); ++k) {
      const std::uint32_t count = std::exchange(places[k], begin);
      buckets[filled] = {k, begin, count};
      filled += count != 0 ? 1 : 0;
      begin += count;
    }
    for (std::size_t i = 0; i < list.size(); i += kAtOnce) {
      const auto part = part_at(i);
      key.copy(part, keys);
      rest.copy(part, rests);
      for (std::size_t j = 0; j < part.size(); ++j) members[places[keys[j] & mask]++] = rests[j];
    }
    return {members, {buckets, filled}, list.size()};
  }

  /// Reorders the buckets into those that hold a bit of the key, and the others.
  [[nodiscard]] HWY_INLINE std::array<Buckets, 2> part(int index) const {
    std::size_t count = 0, holders = 0;
    for (Bucket& bucket : buckets) {
      const std::uint32_t holds = bucket.key >> index & 1;
      holders += holds * bucket.size;
      std::swap(bucket, buckets[count]);
      count += holds;
    }
    return {{{members, buckets.first(count), holders},
             {members, buckets.subspan(count), size - holders}}};
  }

  HWY_INLINE std::span<T> copy(T* to) const {
    T* at = to;
    for (const auto [key, begin, count] : buckets) {
      for (std::size_t i = 0; i < count; i += kLanes<T>) store(load(members + begin + i), at + i);
      at += count;
    }
    return {to, size};
  }

  const T* members;
  std::span<Bucket> buckets;
  std::size_t size;  ///< the number of members in these buckets
};

}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

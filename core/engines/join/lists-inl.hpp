// Passes over lists of signatures, whose live bits are the low `width`; those above are junk.
#if defined(NQUEENS_JOIN_LISTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_JOIN_LISTS_INL
#undef NQUEENS_JOIN_LISTS_INL
#else
#define NQUEENS_JOIN_LISTS_INL
#endif

#include <algorithm>
#include <array>
#include <span>

#include "core/engines/join/geometry.hpp"
#include "core/lanes/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

/// Retires a bit by moving the highest live one into its place. That keeps signatures dense in two
/// operations a vector, with no need for `pext`.
template <class T>
class Retire {
 public:
  HWY_INLINE Retire(int index, int width)
      : bit_(splat(static_cast<T>(T{1} << index))), distance_(static_cast<T>(width - 1 - index)) {}

  [[nodiscard]] HWY_INLINE Choice<T> held_by(Vector<T> v) const { return hn::TestBit(v, bit_); }
  HWY_INLINE Vector<T> operator()(Vector<T> v) const {
    return select_bits(bit_, distance_.right(v), v);
  }

 private:
  Vector<T> bit_;
  Shift<T> distance_;
};

HWY_INLINE Signature bits_held(std::span<const Signature> list) {
  Signature held = 0;
  for (const Signature signature : list) held |= signature;
  return held;
}

/// Copies lists with all but the `kept` bits retired.
class Squeeze {
 public:
  explicit Squeeze(Signature kept) : width_(std::popcount(kept)) {
    const Signature low = (Signature{1} << width_) - 1;
    Bits source(kept & ~low);
    for (const int hole : Bits(~kept & low)) {
      const auto distance = static_cast<Signature>(*source - hole);
      if (count_ == 0 || moves_[count_ - 1].distance != distance) moves_[count_++] = {0, distance};
      moves_[count_ - 1].holes |= Signature{1} << hole;
      ++source;
    }
  }

  [[nodiscard]] int width() const { return width_; }

  template <class T>
  HWY_INLINE std::span<T> copy(std::span<const Signature> list, T* to) const {
    constexpr std::size_t kAtOnce = 4;
    for (std::size_t i = 0; i < list.size(); i += kAtOnce * kLanes<Signature>) {
      Vector<Signature> v[kAtOnce];
      for (std::size_t j = 0; j < kAtOnce; ++j) {
        v[j] = load(list.data() + i + j * kLanes<Signature>);
      }
      for (std::size_t m = 0; m < count_; ++m) {
        const Shift<Signature> shift(moves_[m].distance);
        for (auto& each : v) each = select_bits(splat(moves_[m].holes), shift.right(each), each);
      }
      for (std::size_t j = 0; j < kAtOnce; ++j) store_as(v[j], to + i + j * kLanes<Signature>);
    }
    return {to, list.size()};
  }

 private:
  struct Move {
    Signature holes, distance;
  };

  int width_;
  std::size_t count_ = 0;
  std::array<Move, 32> moves_;
};

/// Retires a bit, and moves its holders from the list to `to`.
template <class T>
HWY_INLINE std::span<T> move_holders(std::span<T>& list, const Retire<T>& retire, T* to) {
  T* const data = list.data();
  std::size_t at = 0, moved = 0;
  const auto part = [&](Vector<T> v, Choice<T> holding) HWY_ATTR {
    const Packer<T> go(holding), stay(hn::Not(holding));
    store(go(retire(v)), to + moved);
    store(stay(retire(v)), data + at - moved);
    moved += go.count();
  };
  for (; at + kLanes<T> <= list.size(); at += kLanes<T>) {
    const Vector<T> v = load(data + at);
    part(v, retire.held_by(v));
  }
  const Vector<T> v = load(data + at);  // its junk lanes stay, behind the real ones
  part(v, hn::And(retire.held_by(v), hn::FirstN(Tag<T>(), list.size() - at)));
  list = list.first(list.size() - moved);
  return {to, moved};
}

/// Retires a bit, and copies the signatures that lack it to `to`.
template <class T>
HWY_INLINE std::span<T> copy_others(std::span<T> list, const Retire<T>& retire, T* to) {
  std::size_t at = 0, copied = 0;
  const auto copy = [&](Vector<T> v, Choice<T> lacking) HWY_ATTR {
    const Packer<T> pack(lacking);
    store(retire(v), list.data() + at);
    store(pack(retire(v)), to + copied);
    copied += pack.count();
  };
  for (; at + kLanes<T> <= list.size(); at += kLanes<T>) {
    const Vector<T> v = load(list.data() + at);
    copy(v, hn::Not(retire.held_by(v)));
  }
  const Vector<T> v = load(list.data() + at);
  copy(v, hn::AndNot(retire.held_by(v), hn::FirstN(Tag<T>(), list.size() - at)));
  return {to, copied};
}

/// The share of a list that holds each bit, from evenly spaced vectors of it.
struct Shares {
  static constexpr std::size_t kMostSampled = 240;  // so that a count fits in a byte
  static constexpr std::size_t kMostVectors = 32;

  template <class T>
  HWY_NOINLINE void sample(std::span<const T> list) {
    constexpr T kBytes = ~T{0} / 255;
    const std::size_t whole = list.size() / kLanes<T>;
    const std::size_t vectors = std::min({whole, kMostSampled / kLanes<T>, kMostVectors});
    const std::size_t stride = vectors == 0 ? 0 : whole / vectors * kLanes<T>;
    Vector<T> sums[8];  // byte k of sums[j] counts bit 8k + j
    for (auto& sum : sums) sum = splat(T{0});
    for (std::size_t i = 0; i < vectors; ++i) {
      Vector<T> v = load(&list[i * stride]);
      for (auto& sum : sums) {
        sum = sum + (v & splat(kBytes));
        v = hn::ShiftRight<1>(v);
      }
    }
    for (std::size_t j = 0; j < 8; ++j) {
      const T bytes = hn::GetLane(hn::SumOfLanes(Tag<T>(), sums[j]));
      for (std::size_t k = 0; k < sizeof(T); ++k) {
        holders[8 * k + j] = static_cast<std::uint8_t>(bytes >> 8 * k);
      }
    }
    sampled = std::max<std::size_t>(vectors * kLanes<T>, 1);
  }

  [[nodiscard]] std::size_t holders_among(std::size_t length, int index) const {
    return length * holders[index] / sampled;
  }

  std::array<std::uint8_t, 64> holders;
  std::size_t sampled;
};

/// The index of the bit of `among` whose shares have the greatest product.
HWY_INLINE int most_contested(const Shares& a, const Shares& b, Signature among) {
  int best = 0;  // the product, above six bits of index
  for (const int i : Bits(among)) best = std::max(best, a.holders[i] * b.holders[i] * 64 + i);
  return best % 64;
}

}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

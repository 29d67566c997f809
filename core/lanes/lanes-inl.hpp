// Lane helpers: the only vector code that the engines share. Compiled once for each target.
#if defined(NQUEENS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_LANES_INL
#undef NQUEENS_LANES_INL
#else
#define NQUEENS_LANES_INL
#endif

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "core/lanes/packing_tables.hpp"
#include "core/lanes/targets.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace nqueens::lanes::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vector = hn::Vec<Tag<T>>;
template <class T>
using Choice = hn::Mask<Tag<T>>;
template <class T>
inline constexpr std::size_t kLanes = hn::MaxLanes(Tag<T>());

using Words = Vector<std::uint32_t>;

template <class T>
HWY_INLINE Vector<T> load(const T* from) {
  return hn::LoadU(Tag<T>(), from);
}

template <class T>
HWY_INLINE void store(Vector<T> value, T* to) {
  hn::StoreU(value, Tag<T>(), to);
}

/// Stores 64-bit lanes whole, or their low halves.
template <class T>
HWY_INLINE void store_as(Vector<std::uint64_t> value, T* to) {
  if constexpr (sizeof(T) == 8) {
    store(value, to);
  } else {
    const hn::Rebind<T, Tag<std::uint64_t>> narrow;
    hn::StoreU(hn::TruncateTo(narrow, value), narrow, to);
  }
}

/// The same value, of which the compiler then knows nothing. In a tight loop GCC would otherwise
/// load a vector again for each use, or take a pointer apart into the sums that made it.
template <class T>
HWY_INLINE T opaque(T value) {
  if constexpr (std::is_scalar_v<T>) {
    asm("" : "+r"(value));
  } else {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
    asm("" : "+v"(value.raw));
#endif
  }
  return value;
}

template <class T>
HWY_INLINE Vector<T> splat(T value) {
  return hn::Set(Tag<T>(), value);
}

template <class V>
HWY_INLINE auto is_zero(V value) {
  return hn::Eq(value, hn::Zero(hn::DFromV<V>()));
}

template <class V>
HWY_INLINE auto is_nonzero(V value) {
  return hn::Ne(value, hn::Zero(hn::DFromV<V>()));
}

/// The lanes in which `a` and `b` share no bit. GCC does not fuse the two operations by itself.
template <class V>
HWY_INLINE auto are_disjoint(V a, V b) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  if constexpr (sizeof(hn::TFromV<V>) == 4) {
    return hn::Mask<hn::DFromV<V>>{_mm512_testn_epi32_mask(a.raw, b.raw)};
  } else {
    return hn::Mask<hn::DFromV<V>>{_mm512_testn_epi64_mask(a.raw, b.raw)};
  }
#else
  return is_zero(a & b);
#endif
}

/// The bits of `of` that are in neither `a` nor `b`. GCC does not fuse these either.
HWY_INLINE Words without_either(Words of, Words a, Words b) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return {_mm512_ternarylogic_epi32(a.raw, b.raw, of.raw, 0x02)};
#else
  return hn::AndNot(a | b, of);
#endif
}

/// Compares lanes that are below 2^31. Every target can do that in one operation.
HWY_INLINE Choice<std::uint32_t> is_less(Words a, Words b) {
  const Tag<std::int32_t> as_signed;
  return hn::RebindMask(Tag<std::uint32_t>(),
                        hn::Lt(hn::BitCast(as_signed, a), hn::BitCast(as_signed, b)));
}

/// A bit for each chosen lane, the first lowest.
template <class T>
HWY_INLINE std::uint32_t as_bits(Choice<T> chosen) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(Tag<T>(), chosen, bytes);
  return kLanes<T> > 8 ? bytes[0] | bytes[1] << 8 : bytes[0];
}

/// The bits of `yes` where `mask` is set, and of `no` elsewhere.
template <class V>
HWY_INLINE V select_bits(V mask, V yes, V no) {
  return no ^ (mask & (yes ^ no));
}

/// `value`, with `bits` set in the chosen lanes. Only AVX-512 blends for free.
HWY_INLINE Words or_where(Choice<std::uint32_t> chosen, Words value, Words bits) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
  return hn::IfThenElse(chosen, value | bits, value);
#else
  return value | hn::IfThenElseZero(chosen, bits);
#endif
}

HWY_INLINE Words lowest_bit(Words value) { return hn::And(value, hn::Sub(splat(0U), value)); }

/// The index of each lane's only set bit, read from the exponent of its value as a float.
HWY_INLINE Words bit_index(Words single) {
  const auto as_float = hn::ConvertTo(Tag<float>(), hn::BitCast(Tag<std::int32_t>(), single));
  const Words exponent = hn::ShiftRight<23>(hn::BitCast(Tag<std::uint32_t>(), as_float));
  return hn::And(hn::Add(exponent, splat(1U)), splat(31U));
}

#if HWY_MAX_BYTES == 64
/// Each index picks one of the 32 lanes of `low` and `high`. Highway has this only from 1.0.5.
HWY_INLINE Words look_up(Words low, Words high, Words indices) {
  return {_mm512_permutex2var_epi32(low.raw, indices.raw, high.raw)};
}
#endif

/// A shift count that is the same in every lane, in the form that the target shifts by fastest.
template <class T>
class Shift {
 public:
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX2
  HWY_INLINE explicit Shift(T count) : count_(splat(count)) {}
  [[nodiscard]] HWY_INLINE Vector<T> left(Vector<T> value) const { return value << count_; }
  [[nodiscard]] HWY_INLINE Vector<T> right(Vector<T> value) const { return value >> count_; }

 private:
  Vector<T> count_;
#else
  HWY_INLINE explicit Shift(T count) : count_(static_cast<int>(count)) {}
  [[nodiscard]] HWY_INLINE Vector<T> left(Vector<T> value) const {
    return hn::ShiftLeftSame(value, count_);
  }
  [[nodiscard]] HWY_INLINE Vector<T> right(Vector<T> value) const {
    return hn::ShiftRightSame(value, count_);
  }

 private:
  int count_;
#endif
};

// `Packer(chosen)(v)` has the chosen lanes of v at its front. Storing it writes a whole vector, so
// buffers need that much slack. Highway's CompressStore is slower on both paths: on Zen 4 the
// instruction that compresses into memory is microcoded, and before AVX-512 GCC 12 copies its table
// on every call.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

template <class T>
class Packer {
 public:
  HWY_INLINE explicit Packer(Choice<T> chosen) : chosen_(chosen) {}

  [[nodiscard]] HWY_INLINE std::size_t count() const { return hn::CountTrue(Tag<T>(), chosen_); }

  // The merging form has no false dependency on its destination, which the zeroing one has on AMD.
  HWY_INLINE Vector<T> operator()(Vector<T> value) const {
    if constexpr (sizeof(T) == 4) {
      return {_mm512_mask_compress_epi32(value.raw, chosen_.raw, value.raw)};
    } else {
      return {_mm512_mask_compress_epi64(value.raw, chosen_.raw, value.raw)};
    }
  }

 private:
  Choice<T> chosen_;
};

#else

template <class T>
class Packer {
 public:
  HWY_INLINE explicit Packer(Choice<T> chosen) {
    const std::uint32_t bits = as_bits<T>(chosen);
    order_ = load(kPackingTable<Index, kLanes<Index>, kLanes<T>>[bits].data());
    count_ = kLanes<T> == 1 ? bits : hwy::PopCount(bits);
  }

  [[nodiscard]] HWY_INLINE std::size_t count() const { return count_; }

  HWY_INLINE Vector<T> operator()(Vector<T> value) const {
#if HWY_TARGET == HWY_SCALAR
    return value;
#elif HWY_TARGET == HWY_AVX2
    const auto order = hn::IndicesFromVec(Tag<Index>(), order_);
    return hn::BitCast(Tag<T>(), hn::TableLookupLanes(hn::BitCast(Tag<Index>(), value), order));
#else
    return hn::BitCast(Tag<T>(), hn::TableLookupBytes(hn::BitCast(Tag<Index>(), value), order_));
#endif
  }

 private:
  using Index = std::conditional_t<HWY_TARGET == HWY_AVX2, std::uint32_t, std::uint8_t>;

  Vector<Index> order_;
  std::size_t count_;
};

#endif

}  // namespace nqueens::lanes::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

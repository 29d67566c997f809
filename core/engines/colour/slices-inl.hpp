// Bit-slices a group of placements: from a word of diagonals for each placement, to a word of
// placements for each diagonal. Compiled once for each target.
//
//     placement 0   . x . x            diagonal 0   1 0 1     a set bit: this placement
//     placement 1   x . . x    ==>     diagonal 1   0 1 1     leaves the diagonal free
//     placement 2   . . x .            diagonal 2   1 1 0
//                                      diagonal 3   0 0 1
//
// Which bit of a placement stands for which diagonal is free to choose, so each target takes the
// order that its shuffles leave sorted.
#if defined(NQUEENS_COLOUR_SLICES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_COLOUR_SLICES_INL
#undef NQUEENS_COLOUR_SLICES_INL
#else
#define NQUEENS_COLOUR_SLICES_INL
#endif

#include <array>

#include "core/lanes/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::colour::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using namespace lanes::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)
using Word = std::uint32_t;

inline constexpr std::size_t kWidth = kLanes<Word>;

/// A group's slices: 32 for the falling diagonals, then 32 for the rising ones.
inline constexpr std::size_t kSlices = 64;

#if HWY_ARCH_X86 && HWY_TARGET == HWY_AVX3_DL

inline constexpr std::size_t kGroup = 32;

constexpr Word diagonal_bit(int index) {
  return 1U << (index / 4 % 4 * 8 + index / 16 * 4 + index % 4);
}

/// Transposes the 8 x 8 bits of each byte of eight placements. Highway has no GFNI operations.
HWY_INLINE auto transposed_bytes(const Word* placements) {
  alignas(64) static constexpr auto kByByte = [] {
    std::array<std::uint8_t, 64> order{};
    for (int i = 0; i < 64; ++i) order[i] = static_cast<std::uint8_t>(i % 16 * 4 + i / 16);
    return order;
  }();
  const __m512i bytes =
      _mm512_maskz_permutexvar_epi8(~0ULL, load(kByByte.data()).raw, load(placements).raw);
  const __m512i each_bit = splat(std::uint64_t{0x8040201008040201}).raw;
  Vector<std::uint8_t> inverted;
  asm("vgf2p8affineqb $255, %2, %1, %0" : "=v"(inverted.raw) : "v"(each_bit), "v"(bytes));
  return inverted;
}

HWY_INLINE void slice_direction(const Word* placements, Word* slices) {
  const Tag<std::uint8_t> bytes;
  const Tag<std::uint16_t> pairs;
  const auto a = transposed_bytes(placements), b = transposed_bytes(placements + 16);
  const auto low = hn::BitCast(pairs, hn::InterleaveLower(bytes, a, b));
  const auto high = hn::BitCast(pairs, hn::InterleaveUpper(bytes, a, b));
  store(hn::BitCast(Tag<Word>(), hn::InterleaveLower(pairs, low, high)), slices);
  store(hn::BitCast(Tag<Word>(), hn::InterleaveUpper(pairs, low, high)), slices + 16);
}

#elif HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

inline constexpr std::size_t kGroup = 32;

constexpr Word diagonal_bit(int index) { return 1U << index; }

HWY_INLINE void slice_direction(const Word* placements, Word* slices) {
  for (int i = 0; i < 32; ++i) slices[i] = ~placements[i];
  for (int step = 16; step > 0; step /= 2) {
    const Word low_bits = ~0U / ((1U << step) + 1);
    for (int i = 0; i < 32; i = (i + step + 1) & ~step) {
      const Word moved = (slices[i] >> step ^ slices[i + step]) & low_bits;
      slices[i + step] ^= moved;
      slices[i] ^= moved << step;
    }
  }
}

#else

/// With no instruction to count bits, a slice uses the low half of each byte, which can then look
/// its count up in a vector.
inline constexpr std::size_t kGroup = 16;

constexpr Word diagonal_bit(int index) { return 1U << (index % 4 * 8 + index / 4); }

template <int Step, class V>
HWY_INLINE void exchange_bits(V& a, V& b) {
  const V moved = (hn::ShiftRight<Step>(a) ^ b) & hn::Set(hn::DFromV<V>(), ~0U / ((1 << Step) + 1));
  b = b ^ moved;
  a = a ^ hn::ShiftLeft<Step>(moved);
}

/// Each block of 128 bits works alone. `four(i)` gives placements 4i to 4i + 3, and `put(i, v)`
/// takes those slices.
template <class D, class Four, class Put>
HWY_INLINE void slice_blocks(D d, const Four& four, const Put& put) {
  alignas(16) static constexpr Word kByByte[4] = {0x0c080400, 0x0d090501, 0x0e0a0602, 0x0f0b0703};
  hn::Vec<D> v[4] = {four(0), four(1), four(2), four(3)};
  exchange_bits<2>(v[0], v[2]);
  exchange_bits<2>(v[1], v[3]);
  exchange_bits<1>(v[0], v[1]);
  exchange_bits<1>(v[2], v[3]);
  const auto low_halves = hn::Set(d, 0x0f0f0f0f);
  for (int i = 0; i < 4; ++i) {
    const auto bytes = hn::TableLookupBytes(v[i], hn::LoadDup128(d, kByByte));
    put(i, hn::AndNot(bytes, low_halves));
    put(i + 4, hn::AndNot(hn::ShiftRight<4>(bytes), low_halves));
  }
}

#if HWY_MAX_BYTES == 16

HWY_INLINE void slice_direction(const Word* placements, Word* slices) {
  slice_blocks(
      Tag<Word>(), [&](int i) HWY_ATTR { return load(placements + 4 * i); },
      [&](int i, Words four) HWY_ATTR { store(four, slices + 4 * i); });
}

#endif
#endif

HWY_INLINE void slice_group(const Word* falling, const Word* rising, Word* slices) {
#if HWY_ARCH_X86 && (HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3)
  const hn::FixedTag<Word, 8> both;
  const hn::FixedTag<Word, 4> one;
  slice_blocks(
      both,
      [&](int i) HWY_ATTR {
        return hn::Combine(both, hn::LoadU(one, rising + 4 * i), hn::LoadU(one, falling + 4 * i));
      },
      [&](int i, auto eight) HWY_ATTR {
        hn::StoreU(hn::LowerHalf(one, eight), one, slices + 4 * i);
        hn::StoreU(hn::UpperHalf(one, eight), one, slices + 32 + 4 * i);
      });
#else
  slice_direction(falling, slices);
  slice_direction(rising, slices + 32);
#endif
}

/// Adds up, lane by lane, the placements in slices: at most 255 in all.
class BitCounter {
 public:
  HWY_INLINE void add(Words slice) {
    if constexpr (kGroup == 32) {
      sum_ = sum_ + hn::PopulationCount(slice);
    } else {
      alignas(16) static constexpr Word kBits[4] = {0x02010100, 0x03020201, 0x03020201, 0x04030302};
      sum_ = sum_ + hn::TableLookupBytes(hn::LoadDup128(Tag<Word>(), kBits), slice);
    }
  }

  /// The sums in the lanes where `kept` is kKept, and zero where it is zero.
#if HWY_ARCH_X86 && HWY_TARGET == HWY_AVX2
  static constexpr Word kKept = 0x00010001;
  [[nodiscard]] HWY_INLINE Words total(Words kept) const {
    return {_mm256_madd_epi16(_mm256_maddubs_epi16(sum_.raw, splat(0x01010101U).raw), kept.raw)};
  }
#else
  static constexpr Word kKept = ~0U;
  [[nodiscard]] HWY_INLINE Words total(Words kept) const {
    return kept & (kGroup == 32 ? sum_ : hn::ShiftRight<24>(sum_ * splat(0x01010101U)));
  }
#endif

  HWY_INLINE BitCounter() : sum_(splat(0U)) {}

 private:
  Words sum_;
};

}  // namespace nqueens::colour::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

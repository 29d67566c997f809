// A block is up to 512 signatures, bit-sliced so that one probe tests them all.
//
//     slice b       the members that hold bit b, as a 512-bit vector
//     fits[c][x]    the members that share no bit with x in chunk c of the signature
//     a probe       popcount(fits[0][x0] & fits[1][x1] & ...)
#if defined(NQUEENS_JOIN_BLOCK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_JOIN_BLOCK_INL
#undef NQUEENS_JOIN_BLOCK_INL
#else
#define NQUEENS_JOIN_BLOCK_INL
#endif

#include <algorithm>
#include <span>

#include "core/lanes/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::join::HWY_NAMESPACE {

using namespace lanes::HWY_NAMESPACE;  // NOLINT(google-build-using-namespace)

class Block {
  using Word = std::uint32_t;
  static constexpr std::size_t kPerVector = 32 * kLanes<Word>;
  static constexpr std::size_t kVectors = std::min<std::size_t>(512 / kPerVector, 4);
  static constexpr int kChunkBits = 6;
  template <class T>
  static constexpr int kFewestChunks = sizeof(T) == 4 ? 3 : 6;

 public:
  static constexpr std::size_t kSize = kVectors * kPerVector;

  // GCC would compile a defaulted constructor without the target's instructions.
  Block() {}

  /// Counts the pairs of a probe and a member that share none of their low `width` bits. There may
  /// be at most kSize members. A whole block's worth of elements must be readable from the first
  /// member on.
  template <class T>
  std::uint64_t count_disjoint(std::span<const T> members, std::span<const T> probes, int width) {
    if constexpr (kVectors > 1) {
      if (members.size() <= kSize / 2) return match<kVectors / 2>(members, probes, width);
    }
    return match<kVectors>(members, probes, width);
  }

 private:
  template <std::size_t Vectors, class T>
  std::uint64_t match(std::span<const T> members, std::span<const T> probes, int width) {
    for (std::size_t v = 0; v < Vectors; ++v) {
      const std::size_t first = std::min(members.size(), v * kPerVector);
      tabulate<Vectors>(v, members.subspan(first, std::min(members.size() - first, kPerVector)),
                        width);
    }
    return probe_all<Vectors, kFewestChunks<T>>(probes, width);
  }

  /// Exchanges the off-diagonal Step x Step tiles of a 32 x 32 bit matrix in every lane.
  template <int Step>
  static HWY_INLINE void swap_tiles(Words& upper, Words& lower) {
    const Words mask = splat(~0U / ((1U << Step) + 1));
    const Words from_upper = hn::ShiftRight<Step>(upper), from_lower = hn::ShiftLeft<Step>(lower);
    upper = select_bits(mask, upper, from_lower);
    lower = select_bits(mask, from_upper, lower);
  }

  /// Turns 32 vectors of words into one vector for each bit. Lane l of slice b has bit i set if
  /// word i * lanes + l has bit b. Each round keeps its vectors in registers.
  static HWY_INLINE void transpose(const Word* words, Words* slices) {
    for (int i = 0; i < 8; ++i) {
      Words v[4];
      for (int j = 0; j < 4; ++j) v[j] = load(words + (i + 8 * j) * kLanes<Word>);
      for (const int j : {0, 1}) swap_tiles<16>(v[j], v[j + 2]);
      for (const int j : {0, 2}) swap_tiles<8>(v[j], v[j + 1]);
      for (int j = 0; j < 4; ++j) slices[i + 8 * j] = v[j];
    }
    for (Words* v = slices; v < slices + 32; v += 8) {
      for (const int j : {0, 1, 2, 3}) swap_tiles<4>(v[j], v[j + 4]);
      for (const int j : {0, 1, 4, 5}) swap_tiles<2>(v[j], v[j + 2]);
      for (const int j : {0, 2, 4, 6}) swap_tiles<1>(v[j], v[j + 1]);
    }
  }

  /// The bits of a slice that stand for one of the first `count` words.
  static HWY_INLINE Words present(std::size_t count) {
    const std::uint64_t full_rounds = std::uint64_t{1} << count / kLanes<Word>;
    return hn::IfThenElse(hn::FirstN(Tag<Word>(), count % kLanes<Word>),
                          splat(static_cast<Word>(2 * full_rounds - 1)),
                          splat(static_cast<Word>(full_rounds - 1)));
  }

  /// Fills vector `v` of every row of the table.
  template <std::size_t Vectors, class T>
  HWY_NOINLINE void tabulate(std::size_t v, std::span<const T> members, int width) {
    Words slices[8 * sizeof(T) + kChunkBits];
    if constexpr (sizeof(T) == 4) {
      transpose(members.data(), slices);
    } else {
      for (const int shift : {0, 32}) {
        for (std::size_t i = 0; i < members.size(); ++i) {
          words_[i] = static_cast<Word>(members[i] >> shift);
        }
        transpose(words_, slices + shift);
      }
    }
    // Unrolled, and no array is initialised, because GCC would start a slow string instruction.
#pragma GCC unroll 6
    for (int i = 0; i < kChunkBits; ++i) slices[width + i] = splat(0U);
    const Words all = present(members.size());
    const int chunks = std::max(kFewestChunks<T>, (width + kChunkBits - 1) / kChunkBits);
    for (int chunk = 0; chunk < chunks; ++chunk) {
      const int first = std::min(chunk * kChunkBits, width);
      const Words* const taken = slices + first;
      Words* const rows = fits_ + (std::size_t{1} << kChunkBits) * chunk * Vectors + v;
      // Row 8y + x is the members that fit the chunk's low three bits x, less those that hold any
      // of its high bits y.
      Words low[8], high[1 << (kChunkBits - 3)];
      low[0] = all;
      high[0] = splat(0U);
      for (unsigned x = 1; x < 8; ++x) {
        low[x] = hn::AndNot(taken[std::countr_zero(x)], low[x & (x - 1)]);
      }
      const unsigned eighths = 1U << std::clamp(width - first - 3, 0, kChunkBits - 3);
      for (unsigned y = 0; y < eighths; ++y) {
        if (y > 0) high[y] = high[y & (y - 1)] | taken[3 + std::countr_zero(y)];
        for (std::size_t x = 0; x < 8; ++x) {
          rows[(8 * y + x) * Vectors] = hn::AndNot(high[y], low[x]);
        }
      }
    }
  }

  template <std::size_t Vectors, int Chunks, class T>
  HWY_INLINE std::uint64_t probe_all(std::span<const T> probes, int width) const {
    if constexpr (Chunks * kChunkBits < 8 * static_cast<int>(sizeof(T))) {
      if (width > Chunks * kChunkBits) return probe_all<Vectors, Chunks + 1>(probes, width);
    }
    return probe<Vectors, Chunks>(probes, static_cast<T>((std::uint64_t{1} << width) - 1));
  }

  template <std::size_t Vectors, int Chunks, class T>
  HWY_NOINLINE std::uint64_t probe(std::span<const T> probes, T live) const {
    // Lanes count in bytes where the target has no population count of wider ones.
    constexpr bool kWide = HWY_TARGET == HWY_AVX3_DL || kLanes<Word> == 1;
    using Counter = std::conditional_t<kWide, std::uint64_t, std::uint8_t>;
    constexpr std::size_t kRun = kWide ? std::size_t{1} << 30 : 31 / Vectors;
    Vector<std::uint64_t> total = splat(std::uint64_t{0});
    for (std::size_t i = 0; i < probes.size();) {
      Vector<Counter> counts = splat(Counter{0});
      const std::size_t end = std::min(probes.size(), i + kRun);
#pragma GCC unroll 2
      for (; i < end; ++i) {
        const T x = probes[i] & live;
        for (std::size_t v = 0; v < Vectors; ++v) {
          Words fitting = *row<Vectors>(x, 0, v);
          for (int chunk = 1; chunk < Chunks; ++chunk) {
            fitting = fitting & *row<Vectors>(x, chunk, v);
          }
#if HWY_TARGET == HWY_SCALAR
          counts = counts + splat<Counter>(hwy::PopCount(hn::GetLane(fitting)));
#else
          counts = counts + hn::PopulationCount(hn::BitCast(Tag<Counter>(), fitting));
#endif
        }
      }
      total = total + widened(counts);
    }
    return hn::GetLane(hn::SumOfLanes(Tag<std::uint64_t>(), total));
  }

  template <class V>
  static HWY_INLINE Vector<std::uint64_t> widened(V counts) {
    if constexpr (sizeof(hn::TFromV<V>) == 1) {
      return hn::SumsOf8(counts);
    } else {
      return counts;
    }
  }

  /// Vector `v` of the row for x's value in a chunk. One rotation both extracts and scales it.
  template <std::size_t Vectors, class T>
  HWY_INLINE const Words* row(T x, int chunk, std::size_t v) const {
    constexpr int kScale = std::countr_zero(Vectors * sizeof(Words));
    const int bits = std::min<int>(kChunkBits, 8 * sizeof(T) - chunk * kChunkBits);
    const T offset = std::rotr(x, chunk * kChunkBits - kScale) & ((T{1} << bits) - 1) << kScale;
    const Words* const rows = fits_ + (std::size_t{1} << kChunkBits) * chunk * Vectors + v;
    return reinterpret_cast<const Words*>(reinterpret_cast<const char*>(rows) + offset);
  }

  Words fits_[(64 / kChunkBits + 1) * kVectors << kChunkBits];
  alignas(64) Word words_[kPerVector] = {};
};

}  // namespace nqueens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

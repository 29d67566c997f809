// Lists of placements, and the filter that adds a queen to them. Compiled once for each target.
//
// All the placements of a list use the same rows and columns, so a placement is only its diagonals:
// a word for each direction. Lists are padded to whole vectors with placements that hold every
// falling diagonal, which no filter lets through and no square is open to.
#if defined(NQUEENS_COLOUR_LISTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_COLOUR_LISTS_INL
#undef NQUEENS_COLOUR_LISTS_INL
#else
#define NQUEENS_COLOUR_LISTS_INL
#endif

#include "core/engines/colour/diagonals.hpp"
#include "core/engines/colour/slices-inl.hpp"
#include "core/lanes/buffer.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::colour::HWY_NAMESPACE {

inline SquareTable square_table(Frame frame) {
  SquareTable squares{};
  for (int row = 0; row < frame.rows; ++row) {
    for (int column = 0; column < frame.columns; ++column) {
      squares[row][column] = {diagonal_bit(frame.falling(row, column)),
                              diagonal_bit(Frame::rising(row, column))};
    }
  }
  return squares;
}

/// Where a list lies in its level. An empty one names the padding with which every level starts.
struct Extent {
  Extent() = default;
  HWY_INLINE Extent(std::size_t first, std::size_t last)
      : begin(static_cast<std::uint32_t>(first == last ? 0 : first)),
        end(static_cast<std::uint32_t>(first == last ? 0 : last)) {}

  std::uint32_t begin = 0, end = 0;
};

/// The lists of one depth, end to end.
class Level {
 public:
  static constexpr std::size_t kStart = kGroup;

  /// The two directions lie an odd multiple of 2 KiB apart, so that their stores never alias.
  explicit Level(std::size_t capacity)
      : limit_(kStart + capacity),
        plane_(hwy::RoundUpTo(limit_ + kSlack, 1024) + 512),
        words_(2 * plane_) {
    std::ignore = pad<kStart>(falling(), 0);
  }

  [[nodiscard]] Word* falling() const { return words_.data(); }
  [[nodiscard]] Word* rising() const { return words_.data() + plane_; }
  [[nodiscard]] std::size_t limit() const { return limit_; }

  /// Pads a list that ends at `end` to a multiple of `Multiple`, and returns its new end.
  template <std::size_t Multiple>
  [[nodiscard]] static HWY_INLINE std::size_t pad(Word* falling, std::size_t end) {
    Word* const first = falling + end;
    for (std::size_t i = 0; i < Multiple; i += kWidth) store(splat(~0U), first + i);
    return (end + Multiple - 1) / Multiple * Multiple;
  }

 private:
  std::size_t limit_, plane_;
  Buffer<Word> words_;
};

/// One step of the filter. It keeps those of `kSize` placements that leave a square open, adds a
/// queen there, and returns how many it kept.
struct OneVector {
  static constexpr std::size_t kSize = kWidth;

  HWY_INLINE std::size_t operator()(const Word* falling, const Word* rising, Word* new_falling,
                                    Word* new_rising) const {
    const Words f = opaque(load(falling)), r = opaque(load(rising));
    const Packer<Word> keep(is_zero(hn::OrAnd(f & own_f, r, own_r)));
    store(keep(f | own_f), new_falling);
    store(keep(r | own_r), new_rising);
    return keep.count();
  }

  Words own_f, own_r;
};

#if HWY_ARCH_X86 && HWY_TARGET == HWY_AVX3_DL
/// The same step for two vectors at once. What it keeps nearly always fits in one, which halves the
/// stores.
struct TwoVectors {
  static constexpr std::size_t kSize = 2 * kWidth;

  HWY_INLINE std::size_t operator()(const Word* falling, const Word* rising, Word* new_falling,
                                    Word* new_rising) const {
    const Words f0 = opaque(load(falling)), f1 = opaque(load(falling + kWidth));
    const Words r0 = opaque(load(rising)), r1 = opaque(load(rising + kWidth));
    const __mmask32 open = _mm512_kunpackw(is_zero(hn::OrAnd(f1 & own_f, r1, own_r)).raw,
                                           is_zero(hn::OrAnd(f0 & own_f, r0, own_r)).raw);
    const __m256i all = hn::Iota(hn::Full256<std::uint8_t>(), 0).raw;
    const __m256i kept = _mm256_mask_compress_epi8(all, open, all);
    const auto put = [&](__m128i sixteen, std::size_t at) HWY_ATTR {
      const Words indices{_mm512_maskz_cvtepu8_epi32(0xffff, sixteen)};
      store(look_up(f0, f1, indices) | own_f, new_falling + at);
      store(look_up(r0, r1, indices) | own_r, new_rising + at);
    };
    const std::size_t count = hwy::PopCount(open);
    put(_mm256_castsi256_si128(kept), 0);
    if (HWY_UNLIKELY(count > kWidth)) put(_mm256_extracti128_si256(kept, 1), kWidth);
    return count;
  }

  Words own_f, own_r;
};
#endif

/// Makes the lists whose newest queen is in one row, from those of the level before. Those are
/// padded to a multiple of `Step::kSize`.
template <class Step>
class Filter {
 public:
  static constexpr std::size_t kFull = 0;

  /// `extents` has an entry for each set of columns, and `squares` one for each odd square of the
  /// row.
  Filter(const Level& from, const Extent* extents, const Diagonals* squares, OddSet allowed,
         const Level& to)
      : falling_(from.falling()),
        rising_(from.rising()),
        extents_(extents),
        squares_(squares),
        allowed_(allowed),
        new_falling_(to.falling()),
        new_rising_(to.rising()),
        limit_(to.limit()) {}

  /// Makes the list for one set of columns. For each column, it takes the list on the other
  /// columns, and keeps the placements that leave the new square open. It writes from `at` on, and
  /// returns the end or kFull. An empty level always has room. `MayFill` is false if the caller
  /// knows that there is room.
  template <bool MayFill>
  [[nodiscard]] HWY_INLINE std::size_t list(OddSet columns, std::size_t at) const {
    const std::size_t set = columns;
    for (std::size_t left = columns & allowed_; left != 0; left &= left - 1) {
      const std::size_t column = __builtin_ctzll(left);
      const Extent& parent = extents_[set ^ std::size_t{1} << column];
      std::size_t source = parent.begin;
      const std::size_t end = parent.end;
      if (MayFill && HWY_UNLIKELY(at + (end - source) > limit_)) return kFull;
      const Diagonals& own = squares_[column];
      const Step step{splat(own.falling), splat(own.rising)};
      // Taking one step even of an empty list makes this loop predictable where lists are short.
      do {
        at += step(falling_ + source, rising_ + source, new_falling_ + at, new_rising_ + at);
      } while ((source += Step::kSize) < end);
    }
    return at;
  }

  [[nodiscard]] Word* new_falling() const { return new_falling_; }

 private:
  const Word *falling_, *rising_;
  const Extent* extents_;
  const Diagonals* squares_;
  OddSet allowed_;
  Word *new_falling_, *new_rising_;
  std::size_t limit_;
};

}  // namespace nqueens::colour::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

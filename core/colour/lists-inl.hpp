// Lists of placements, and the filter that adds a queen to them. Compiled once for each target.
//
// All the placements of a list use the same rows and columns, so a placement is only its diagonals:
// a word for each direction. Lists are padded to whole vectors with placements that hold every
// diagonal, which no filter lets through and no square is open to.
#if defined(NQUEENS_COLOUR_LISTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_COLOUR_LISTS_INL
#undef NQUEENS_COLOUR_LISTS_INL
#else
#define NQUEENS_COLOUR_LISTS_INL
#endif

#include "core/buffer.hpp"

#include <cassert>
#include "core/colour/diagonals.hpp"
#include "core/colour/slices-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::colour::HWY_NAMESPACE {

inline SquareTable square_table(int n) {
  SquareTable squares{};
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      squares[row][column] = {diagonal_bit(falling_diagonal(row, column, n)),
                              diagonal_bit(rising_diagonal(row, column))};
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
    std::ignore = pad<kStart>(0);
  }

  [[nodiscard]] Word* falling() const { return words_.data(); }
  [[nodiscard]] Word* rising() const { return words_.data() + plane_; }
  [[nodiscard]] std::size_t limit() const { return limit_; }

  /// Pads a list that ends at `end` to a multiple of `Multiple`, and returns its new end.
  template <std::size_t Multiple>
  [[nodiscard]] HWY_INLINE std::size_t pad(std::size_t end) const {
    assert(end <= limit_);
    Word *const f = falling() + end, *const r = rising() + end;
    for (std::size_t i = 0; i < Multiple; i += kWidth) {
      store(splat(~0U), f + i);
      store(splat(~0U), r + i);
    }
    return (end + Multiple - 1) / Multiple * Multiple;
  }

 private:
  std::size_t limit_, plane_;
  Buffer<Word> words_;
};

/// Makes the lists whose newest queen is in one row, from those of the level before.
class Filter {
 public:
  static constexpr std::size_t kFull = 0;

  /// `extents` has an entry for each set of columns, and `squares` one for each square of the row.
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

  /// For each of the columns, takes the placements on the others that leave its square open. Writes
  /// them from `at` on and returns their end, or kFull. An empty level always has room.
  [[nodiscard]] HWY_INLINE std::size_t list(OddSet columns, std::size_t at) const {
    for (const int column : Bits(columns & allowed_)) {
      const Extent parent = extents_[columns ^ bit(column)];
      if (HWY_UNLIKELY(at + (parent.end - parent.begin) > limit_)) return kFull;
      const Diagonals& own = squares_[2 * column + 1];
      const Words own_f = splat(own.falling), own_r = splat(own.rising);
      // Reading one vector even of an empty list makes this loop predictable where lists are short.
      std::size_t source = parent.begin;
      do {
        const Words f = load(falling_ + source), r = load(rising_ + source);
        const Packer<Word> keep(is_zero(hn::OrAnd(f & own_f, r, own_r)));
        store(keep(f | own_f), new_falling_ + at);
        store(keep(r | own_r), new_rising_ + at);
        at += keep.count();
      } while ((source += kWidth) < parent.end);
    }
    return at;
  }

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

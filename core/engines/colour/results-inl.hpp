// Takes counts out of their cells, into a table or into a product with it. Compiled once for each
// target.
#if defined(NQUEENS_COLOUR_RESULTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef NQUEENS_COLOUR_RESULTS_INL
#undef NQUEENS_COLOUR_RESULTS_INL
#else
#define NQUEENS_COLOUR_RESULTS_INL
#endif

#include <stdexcept>

#include "core/engines/colour/kernel.hpp"
#include "core/engines/colour/pairs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::colour::HWY_NAMESPACE {

/// Empties kWidth cells, and gives a vector of their counts for each pair of rows.
HWY_INLINE void drain_cells(Word* cells, const std::uint32_t* places, Words (&counts)[kPairs]) {
  const auto drain = [&](std::size_t i) HWY_ATTR {
    Word* const cell = cells + places[i] * kWidth;
    const Words lanes = load(cell);
    store(splat(0U), cell);
    return lanes;
  };
#if HWY_TARGET == HWY_SCALAR
  counts[0] = drain(0);
#else
  const Tag<Word> d;
  for (std::size_t i = 0; i < kPairs; ++i) {
    if constexpr (kBothOrders) {
      const Words low = drain(2 * i), high = drain(2 * i + 1);
      counts[i] = hn::ConcatEven(d, high, low) + hn::ConcatOdd(d, high, low);
    } else {
      counts[i] = drain(i);
    }
  }
  for (std::size_t round = 1; round < kPairs; round *= 2) {
    Words dealt[kPairs];
    for (std::size_t i = 0; i < kPairs / 2; ++i) {
      dealt[i] = hn::ConcatEven(d, counts[2 * i + 1], counts[2 * i]);
      dealt[i + kPairs / 2] = hn::ConcatOdd(d, counts[2 * i + 1], counts[2 * i]);
    }
    for (std::size_t i = 0; i < kPairs; ++i) counts[i] = dealt[i];
  }
#endif
}

/// Adds the products of the lanes to sums of 64 bits.
HWY_INLINE Vector<std::uint64_t> add_products(Vector<std::uint64_t> sums, Words a, Words b) {
#if HWY_TARGET == HWY_SCALAR
  return sums + hn::MulEven(a, b);
#else
  return sums + hn::MulEven(a, b) + hn::MulEven(hn::Shuffle2301(a), hn::Shuffle2301(b));
#endif
}

HWY_INLINE Count sum_of_lanes(Vector<std::uint64_t> sums) {
  std::uint64_t lanes[kLanes<std::uint64_t>];
  store(sums, lanes);
  Count total;
  for (const std::uint64_t sum : lanes) total += sum;
  return total;
}

/// Puts a factor's entries end to end, times their weights if `Weighed`, and returns their number.
template <bool Weighed>
HWY_INLINE std::size_t pack(Factor factor, Word* packed) {
  std::size_t size = 0;
  for (std::size_t at = 0; at < factor.weights.size(); at += kWidth) {
    const Words weights = load(factor.weights.data() + at), entries = load(factor.entries + at);
    if (!Weighed) __builtin_prefetch(factor.next_entries + at, 0, 2);
    const Packer<Word> keep(is_nonzero(weights));
    store(keep(Weighed ? entries * weights : entries), packed + size);
    size += keep.count();
  }
  store(splat(0U), packed + size);
  return size;
}

/// Kernel::product, with room for each factor's entries.
HWY_INLINE Count product_of(Factor first, Factor second, Word* left, Word* right) {
  const std::size_t size = std::min(pack<true>(first, left), pack<false>(second, right));
  // A product has at most 54 bits, so a lane can sum 1,024 of them, which is two for each step.
  constexpr std::size_t kSafe = 512 * kWidth;
  Count total;
  for (std::size_t begin = 0; begin < size; begin += kSafe) {
    auto sums = splat(std::uint64_t{0});
    for (std::size_t at = begin; at < std::min(size, begin + kSafe); at += kWidth)
      sums = add_products(sums, load(left + at), load(right + at));
    total += sum_of_lanes(sums);
  }
  return total;
}

/// The counts of one pass. With weights they are added to the table, and without, multiplied by it.
///
/// Nothing wraps unseen. A cell gains at most two for each placement listed from one level, which
/// kMostPlacements keeps far below 2^32. Counts and entries above 24 bits are refused, and a lane
/// then sums fewer than 2^16 products of 48 bits.
class Results {
 public:
  HWY_INLINE Results(Table table, const Word* weights)
      : table_(table), weights_(weights), seen_(splat(0U)), sum_(splat(std::uint64_t{0})) {}

  HWY_INLINE void add(std::size_t row, std::size_t at, Words counts) {
    Word* const entries = table_.entries + row * table_.stride + at;
    const Words old = load(entries);
    seen_ = seen_ | counts;
    if (weights_ != nullptr) {
      const Words sums = old + counts * load(weights_ + at);
      seen_ = seen_ | sums;
      return store(sums, entries);
    }
    sum_ = add_products(sum_, counts, old);
  }

  /// The sum of the products. Throws std::overflow_error for a value of more than `bits` bits.
  [[nodiscard]] HWY_INLINE Count finish(int bits) const {
    if (!hn::AllTrue(Tag<Word>(), is_zero(seen_ & splat(~first_bits(bits))))) {
      throw std::overflow_error(kCountTooLarge);
    }
    return sum_of_lanes(sum_);
  }

 private:
  Table table_;
  const Word* weights_;
  Words seen_;
  Vector<std::uint64_t> sum_;
};

}  // namespace nqueens::colour::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

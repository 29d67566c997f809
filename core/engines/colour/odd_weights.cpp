#include "core/engines/colour/odd_weights.hpp"

#include <algorithm>

#include "core/engines/colour/unit.hpp"

namespace nqueens::colour {
namespace {

constexpr Mask kOddLines = ~kEvenLines;

/// Of two patterns that a symmetry exchanges, the greater stands for both.
unsigned share_of_greater(Mask own, Mask image) {
  if (own == image) return 1;
  return own > image ? 2 : 0;
}

}  // namespace

OddWeights::OddWeights(const Problem& problem, Mask core)
    : n_(problem.size()), core_(core), symmetries_(problem.symmetries()) {}

// On an odd board no symmetry changes a line's parity or a square's colour. So with all eight
// symmetries, three comparisons settle the mirror, the flip and the transposition one at a time.
unsigned OddWeights::by_stages(Mask black_rows, Mask black_columns) const {
  const auto greater_way = [&](Mask lines) { return std::max(lines, reversed(lines, n_)); };
  const Mask columns = black_columns & kOddLines;
  const Mask inner = core_ & kOddLines;
  return share_of_greater(columns, reversed(columns, n_)) *
         share_of_greater(black_rows, reversed(black_rows, n_)) *
         share_of_greater(greater_way(columns & inner), greater_way(black_rows & inner));
}

// On an even board, to reverse only the rows or only the columns exchanges black and white.
OddWeights::Whites OddWeights::image_of(Whites whites, int symmetry) const {
  const bool reverses_rows = has(symmetry, 1);
  const bool reverses_columns = has(symmetry, 2);
  if (has(symmetry, 0)) std::swap(whites.rows, whites.columns);
  if (reverses_rows) whites.rows = reversed(whites.rows, n_);
  if (reverses_columns) whites.columns = reversed(whites.columns, n_);
  if (n_ % 2 == 1 || reverses_rows == reverses_columns) return whites;
  return {core_ & ~whites.rows, core_ & ~whites.columns};
}

// A line pulls harder the nearer it is to the centre.
std::uint64_t OddWeights::pull(Mask lines) const {
  std::uint64_t sum = 0;
  for (const int line : Bits(lines)) sum += (line + 1) * (n_ - line);
  return sum;
}

OddWeights::Key OddWeights::key_of(const Whites& whites) const {
  return {pull(whites.rows & kOddLines),
          pull(whites.rows & kEvenLines),
          pull(whites.columns & kOddLines),
          pull(whites.columns & kEvenLines),
          whites.rows,
          whites.columns};
}

unsigned OddWeights::of(Mask black_rows, Mask black_columns) const {
  if (n_ % 2 == 1 && symmetries_ == first_bits(kSymmetries))
    return by_stages(black_rows, black_columns);

  const Whites own{core_ & ~black_rows, core_ & ~black_columns};
  const Key own_key = key_of(own);
  unsigned ties = 0;
  for (const int symmetry : Bits(symmetries_)) {
    const Key key = symmetry == 0 ? own_key : key_of(image_of(own, symmetry));
    if (key > own_key) return 0;
    if (key == own_key) ++ties;
  }
  return std::popcount(symmetries_) / ties;
}

}  // namespace nqueens::colour

#include "core/engines/colour/gpu/self_test.hpp"

#include "core/engines/colour/chain.hpp"

namespace nqueens::colour {
namespace {

/// The shape of a random table. Its tails choose up to three of some rows near the edges, as in a
/// tile, and all have the same others.
struct Trial {
  int base_queens, tail_queens, odd_columns, tile_rows;
};

Step random_table(Frame frame, Trial trial, Random& random) {
  const int half = frame.n / 2, parity = static_cast<int>(random() % 2);
  const int tail = std::min(trial.tail_queens, half), base = std::min(trial.base_queens, half);
  Step step{Board(frame.rows), random_subset(first_bits(frame.n) & kEvenLines, base, random)};
  for (int row = 0; row < frame.rows; row += 3)
    step.board.restrict_row(row, ~bit(random_member(first_bits(frame.n), random)));
  for (int i = 0; i < 4; ++i)
    step.bases.push_back(
        random_subset(first_bits(frame.rows) & kEvenLines << parity, base, random));

  const std::vector<int> rows =
      centre_first(first_bits(frame.rows) & ~(kEvenLines << parity), frame.rows);
  const int in_trunk = std::max(tail - 3, 0);
  Mask trunk = 0, tile = 0;
  for (int i = 0; i < std::ssize(rows); ++i) {
    if (i < in_trunk) trunk |= bit(rows[i]);
    if (i >= std::max<int>(in_trunk, std::ssize(rows) - trial.tile_rows)) tile |= bit(rows[i]);
  }
  for (const Mask some : subsets(tile, tail - in_trunk)) step.tails.push_back(trunk | some);
  step.columns =
      subsets(random_subset(first_bits(frame.odd_columns()), trial.odd_columns, random), tail);
  return step;
}

/// The table times itself, with random weights.
Schedule squared(const Step& table, Random& random) {
  Schedule schedule{table, table};
  schedule[0].stays = true;
  const auto match = [&](std::size_t own, std::size_t other) {
    std::vector<Product::Match> matches(own);
    for (std::size_t i = 0; i < own; ++i)
      matches[i] = {static_cast<std::uint16_t>(i), static_cast<std::uint16_t>(i % other)};
    return matches;
  };
  Product& product = schedule[1].products.emplace_back(Product{
      match(table.bases.size(), table.tails.size()), match(table.tails.size(), table.bases.size()),
      match(table.columns.size(), table.columns.size())});
  for (Product::Match& columns : product.columns) columns.weight = 1 + random() % 840;
  return schedule;
}

}  // namespace

SelfTest::SelfTest(Frame frame, Simd simd, const Stop& stop) {
  // Short tails; each width of the kernel for pairs; and lists as long as a real unit's.
  const Trial trials[] = {{2, 1, 17, 8}, {3, 2, 17, 5}, {3, 3, 11, 5},
                          {3, 3, 13, 5}, {2, 3, 17, 8}, {frame.n / 4, 5, 7, 4}};
  constexpr std::size_t kMostEntries = 4 * binomial(8, 3) * padded_row(binomial(17, 3));
  Chain chain(frame, simd, {.placements = 4096, .entries = 2 * kMostEntries});
  Random random(frame.n);
  for (const Trial trial : trials) {
    Schedule schedule = squared(random_table(frame, trial, random), random);
    const Count value = chain.run(schedule, stop);
    cases_.push_back({std::move(schedule), value});
  }
}

bool SelfTest::passes(Feeder& feeder, const Stop& stop) const try {
  return std::ranges::all_of(
      cases_, [&](const Case& one) { return feeder.run(one.schedule, stop) == one.value; });
} catch (const std::overflow_error&) {
  return false;  // no count here is large
}

}  // namespace nqueens::colour

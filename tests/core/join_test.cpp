#include "core/engines/dfs/search.hpp"
#include "core/engines/join/joiner.hpp"
#include "core/engines/join/plan.hpp"
#include "core/engines/join/recount.hpp"
#include "tests/support.hpp"

namespace nqueens::join {
namespace {

constexpr Capacity kRoomy{.halves = 1 << 19, .placements = 1 << 19};
constexpr Capacity kCramped{.halves = 40, .placements = 1500};

NQUEENS_ON_EVERY_SIMD(Join);

/// One solution of the board, from a few random dives; none if they all fail.
std::optional<Placement> find_solution(const Board& board, Random& random) {
  dfs::Search search(usable_simd().front());
  for (int dive = 0; dive < 300; ++dive) {
    Board partial = board;
    while (partial.free_row_count() > 12 && !partial.is_dead()) {
      const auto row = static_cast<int>(random() % board.size());
      if (has(partial.free_rows(), row)) {
        partial.place(row, random_member(partial.allowed(row), random));
      }
    }
    std::optional<Placement> found;
    search.list(partial, [&](const Placement& queens) { found = queens; });
    if (found) return found;
  }
  return std::nullopt;
}

/// The squares of the shortest diagonals that reach both halves, in each of the four corners.
bool on_outermost_diagonal(int n, int row, int column) {
  return std::abs(column - row) == n / 2 - 1 || std::abs(n - 1 - row - column) == n / 2 - 1;
}

/// A random unit with most squares masked off. It keeps those of one solution that counts and has a
/// queen on an outermost diagonal, and every square of those diagonals.
Split masked_unit(const SplitPlan& plan, Random& random) {
  const int n = plan.size();
  for (;;) {
    Split split = plan.unit(random() % plan.units());
    const auto queens = find_solution(split.board, random);
    if (!queens) continue;
    Split alone = split;
    bool outermost = false;
    for (int row = 0; row < n; ++row) {
      Mask kept = bit((*queens)[row]);
      alone.board.restrict_row(row, kept);
      outermost = outermost || on_outermost_diagonal(n, row, (*queens)[row]);
      for (int column = 0; column < n; ++column) {
        if (on_outermost_diagonal(n, row, column) || random() % 64 < 54 - n) kept |= bit(column);
      }
      split.board.restrict_row(row, kept);
    }
    if (outermost && recount_by_dfs(alone, usable_simd().front()) > 0) return split;
  }
}

TEST_P(Join, MaskedUnitsEqualDfsAtEverySize) {
  Random random(3 + static_cast<int>(GetParam()));
  for (int n = 13; n <= kLargestBoard; ++n) {
    const SplitPlan plan(n);
    Joiner joiner(plan.geometry(), GetParam(), kRoomy);
    for (int sample = 0; sample < 2; ++sample) {
      const Split split = masked_unit(plan, random);
      const Count expected = recount_by_dfs(split, usable_simd().front());
      ASSERT_GT(expected, 0);
      EXPECT_EQ(joiner.count(split), expected) << n;
    }
  }
}

TEST_P(Join, SlicedUnitsEqualUnsliced) {
  Random random(4);
  for (const int n : {14, 15, 16, 19, 22, 31, 32}) {
    const SplitPlan plan(n);
    const Split split = masked_unit(plan, random);
    Joiner whole(plan.geometry(), GetParam(), kRoomy);
    const Count expected = whole.count(split);
    const std::size_t halves = whole.work().boards / 8 + 1;
    Joiner sliced(plan.geometry(), GetParam(),
                  {std::max<std::size_t>(halves, 4), n < 20 ? 1500U : 100'000U});
    EXPECT_EQ(sliced.count(split), expected) << n;
    EXPECT_NE(sliced.work(), whole.work()) << n;
  }
}

TEST_P(Join, AWholeCountSurvivesCrampedMemory) {
  const SplitPlan plan(14);
  Joiner joiner(plan.geometry(), GetParam(), kCramped);
  Count total;
  for (UnitId id = 0; id < plan.units(); ++id) total += joiner.count(plan.unit(id));
  EXPECT_EQ(total, test::oeis("A000170").at(14));
}

TEST(JoinSample, AveragesToTheUnit) {
  const SplitPlan plan(16);
  Joiner joiner(plan.geometry(), usable_simd().front(), kRoomy);
  const Split split = plan.unit(0);
  Random random(6);
  constexpr int kSamples = 1000;
  double sum = 0;
  for (int i = 0; i < kSamples; ++i) {
    const Sample sample = joiner.sample(split, 2, random);
    sum += to_double(sample.value) * sample.scale;
  }
  EXPECT_NEAR(sum / kSamples / to_double(joiner.count(split)), 1, 0.1);
}

TEST(JoinStop, ReachesInsideASlicedUnit) {
  const SplitPlan plan(14);
  Joiner joiner(plan.geometry(), usable_simd().front(), kCramped);
  const Count expected = joiner.count(plan.unit(0));
  std::uint64_t check = 1;
  for (;; ++check) {
    try {
      EXPECT_EQ(joiner.count(plan.unit(0), Stop::at_check(check)), expected);
      break;
    } catch (const Stopped&) {
      if (check % 16 == 0) {
        ASSERT_EQ(joiner.count(plan.unit(0)), expected) << check;
      }
    }
  }
  EXPECT_GT(check, 100);
}

}  // namespace
}  // namespace nqueens::join

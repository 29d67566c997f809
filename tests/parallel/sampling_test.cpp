// Seeded trials of the sampled count, on boards whose counts are known.
#include "parallel/api/sampled_count.hpp"
#include "parallel/run/question.hpp"
#include "tests/support.hpp"

namespace nqueens {
namespace {

Problem board_in(const std::string& name) {
  std::ifstream file(NQUEENS_TEST_DATA "/boards/" + name);
  const Position position = read_position(file);
  return Question(position.n, {.queens = position.queens, .blocks = position.blocks}).problem;
}

/// A solution's squares, and others at random.
Problem sparse_board(int n, int squares_in_a_row, Random random) {
  Board board(n);
  for (int row = 0; const int column : test::random_solution(n, random)) {
    Mask allowed = bit(column);
    while (std::popcount(allowed) < squares_in_a_row) allowed |= bit(random() % n);
    board.restrict_row(row++, allowed);
  }
  return Problem(board);
}

void expect_coverage(const Problem& problem, double truth, int trials) {
  int likely = 0, plausible = 0, sound = 0;
  for (int trial = 0; trial < trials; ++trial) {
    const SampledCount sample =
        sample_count(problem, {1e9, 40, 1000ULL * trial}, Resources({.threads = 1}));
    const auto holds = [&](const Interval& interval) {
      return interval.low <= truth && truth <= interval.high;
    };
    likely += holds(sample.likely());
    plausible += holds(sample.plausible().value_or(sample.likely()));
    sound += sample.is_sound();
  }
  std::printf("N=%d with %.6g solutions: of %d, %d are sound, %d hold at 95%% and %d at 99.9%%\n",
              problem.size(), truth, trials, sound, likely, plausible);
  EXPECT_GE(likely, 0.95 * trials - 3 * std::sqrt(0.0475 * trials));
  EXPECT_GE(plausible, trials - 1 - trials / 400);
  EXPECT_GT(sound, trials / 2);
}

void expect_coverage_on_all(int trials) {
  for (const int n : {14, 27}) expect_coverage(n, to_double(test::oeis("A000170").at(n)), trials);
  const Problem sparse = sparse_board(24, 8, Random(22));
  expect_coverage(
      sparse,
      to_double(find_engine("fewest")->make_search(usable_simd().front())->count(sparse.board())),
      trials / 20);
  expect_coverage(board_in("slow-to-list.txt"), 1664, trials / 20);
}

TEST(SampledCount, IntervalsCoverAsTheyClaim) { expect_coverage_on_all(40); }
TEST(SampledCount, DISABLED_LargeTrialsOfCoverage) { expect_coverage_on_all(1000); }

TEST(SampledCount, IsExactOnATreeThatAPopulationHolds) {
  for (const std::string& simd : machine().simd) {
    for (int n = 0; n <= 9; ++n) {
      const Interval found = sample_count(n, {1e9, 40}, Resources({.simd = simd})).likely();
      EXPECT_EQ(found.low, to_double(test::oeis("A000170").at(n))) << n;
      EXPECT_EQ(found.low, found.high) << n;
    }
    const Interval large =
        sample_count(32, {1e9, 40, 1}, Resources({.threads = 2, .simd = simd})).likely();
    EXPECT_NEAR(large.value, 5.1e22, 0.4e22) << simd;
  }
  const Interval ten =
      sample_count(board_in("ten-solutions.txt"), {1e9, 40, 1}, Resources()).likely();
  EXPECT_TRUE(ten.low > 5 && ten.low <= 10 && 10 <= ten.high);
}

TEST(SampledCount, ThatFoundNothingClaimsNothing) {
  const SampledCount none = sample_count(30, {1e9, 0}, Resources());
  EXPECT_FALSE(none.plausible());
  EXPECT_GT(none.likely().high, 1e21);
}

}  // namespace
}  // namespace nqueens

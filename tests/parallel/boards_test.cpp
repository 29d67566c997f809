// Boards with placed queens and blocked squares, through the public functions.
#include <nqueens/nqueens.hpp>

#include <set>

#include "parallel/api/estimate.hpp"
#include "parallel/api/prefixes.hpp"
#include "parallel/run/gather.hpp"
#include "tests/parallel/collect.hpp"
#include "tests/parallel/folder.hpp"
#include "tests/support.hpp"

namespace nqueens {
namespace {

/// Every subgroup of the square's symmetries, as a mask.
std::set<Mask> subgroups() {
  std::set<Mask> groups;
  for (int first = 0; first < kSymmetries; ++first) {
    for (int second = 0; second < kSymmetries; ++second) {
      Board board(8);
      for (Square square{0, 1};
           const int step : {0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1}) {
        board.restrict_row(square.row, ~bit(square.column));
        square = image_of(square, step == 0 ? first : second, 8);
      }
      groups.insert(Problem(board).symmetries());
    }
  }
  return groups;
}

Options random_board(int n, Mask group, int blocks, Random& random) {
  Options options{.threads = 3};
  while (std::ssize(options.blocks) < blocks) {
    const Square square{static_cast<int>(random() % n), static_cast<int>(random() % n)};
    for (const int symmetry : Bits(group)) {
      const Square image = image_of(square, symmetry, n);
      options.blocks.emplace_back(image.row + 1, image.column + 1);
    }
  }
  return options;
}

Options by(std::string_view engine, Options options) {
  options.engine = engine;
  return options;
}

constexpr std::array kBoardEngines{"auto", "dfs", "colour", "fewest"};

TEST(Boards, WithEachSubgroupOfSymmetriesEqualTheReferenceOnEveryEngine) {
  ASSERT_EQ(subgroups().size(), 10);
  Random random(1);
  const std::vector<std::string> simd = machine().simd;
  for (const Mask group : subgroups()) {
    int exact = 0;
    for (int n = 1; n <= 13; ++n) {
      Options options = random_board(n, group, n * n * n / 40 + 1, random);
      if (group == 1 && n % 3 == 0) options.queens = {{1 + random() % n, 1 + random() % n}};
      options.simd = simd[random() % simd.size()];
      const Count expected = count(n, by("reference", options));
      exact += expected > 0 && Question(n, options).problem.symmetries() == group;
      for (const char* const engine : kBoardEngines) {
        EXPECT_EQ(count(n, by(engine, options)), expected) << engine << " " << n << " " << group;
      }
    }
    EXPECT_GE(exact, 3) << group;
  }
}

TEST(Boards, AreListedInOrderAndCountedByPrefixAndSymmetry) {
  Random random(2);
  for (int n = 4; n <= 12; ++n) {
    Options options = random_board(n, n % 2 == 0 ? 1 | bit(kMirror) : 1, n, random);
    if (n % 3 == 0) options.queens = {{n / 2, 2}};
    for (const bool unique : {false, true}) {
      options.unique = unique;
      for (const char* const engine : {"dfs", "fewest"}) {
        EXPECT_EQ(test::solutions(n, by(engine, options)),
                  test::solutions(n, by("reference", options)));
      }
      EXPECT_EQ(count(n, options), test::solutions(n, options).size());
    }
    options.unique = false;
    const auto expected = test::by_prefix(n, 1 + n % 2, by("reference", options));
    for (const char* const engine : kBoardEngines) {
      EXPECT_EQ(test::by_prefix(n, 1 + n % 2, by(engine, options)), expected) << engine << n;
    }
    for (const char* const symmetry : {"half-turn", "quarter-turn"}) {
      options.symmetry = symmetry;
      options.blocks.resize(2);
      EXPECT_EQ(count(n, options), count(n, by("reference", options))) << n << symmetry;
    }
  }
}

TEST(Boards, TightOnesOfEverySizeAreCountedAndListedAlike) {
  Random random(3);
  for (int n = 14; n <= kMaxSize; ++n) {
    const std::vector<int> queens = test::random_solution(n, random);
    Options options{.threads = 2};
    for (int at = 0; at < n * n; ++at) {
      if (queens[at / n] != at % n && random() % n >= 5)
        options.blocks.emplace_back(at / n + 1, at % n + 1);
    }
    const auto expected = test::solutions(n, by("dfs", options));
    ASSERT_FALSE(expected.empty());
    for (const std::string& simd : machine().simd) {
      options.simd = simd;
      EXPECT_EQ(test::solutions(n, by("fewest", options)), expected) << n;
      EXPECT_EQ(count(n, by("fewest", options)), expected.size()) << n;
    }
  }
}

TEST(Boards, AreListedAlikeWhetherGatheredOrTooManyToGather) {
  std::ifstream file(NQUEENS_TEST_DATA "/boards/slow-to-list.txt");
  const Position position = read_position(file);
  const Options few{.queens = position.queens, .blocks = position.blocks};
  EXPECT_EQ(gather_solutions(Request(position.n, few), *find_engine("fewest")).value().size(),
            1664);
  EXPECT_EQ(test::solutions(position.n, by("fewest", few)),
            test::solutions(position.n, by("dfs", few)));
  EXPECT_FALSE(gather_solutions(Request(16, {}), *find_engine("fewest")));
  EXPECT_EQ(test::solutions(14, {.engine = "fewest", .unique = true}),
            test::solutions(14, {.unique = true}));
}

TEST(Boards, GiveTheKnownAnswers) {
  EXPECT_EQ(count(8, {.queens = {{4, 2}, {5, 4}}}), 2);
  EXPECT_EQ(count(8, {.blocks = {{3, 3}, {6, 6}, {6, 7}, {7, 4}}}), 65);
  EXPECT_EQ(count(8, {.queens = {{1, 1}, {2, 2}}}), 0);
  EXPECT_EQ(count(8, {.queens = {{1, 1}}, .blocks = {{1, 1}}}), 0);
  for (int n = 1; n <= 16; ++n) {
    Options options;
    for (int i = 1; i <= n; ++i)
      options.blocks.insert(options.blocks.end(), {{i, i}, {i, n + 1 - i}});
    EXPECT_EQ(count(n, by("colour", options)), test::oeis("A225740").at(n)) << n;
    EXPECT_EQ(count(n, {.symmetry = "half-turn"}), test::oeis("A032522").at(n)) << n;
    EXPECT_EQ(count(n, {.symmetry = "quarter-turn"}), test::oeis("A033148").at(n)) << n;
  }
}

TEST(Boards, AutoTakesColourWhereOpenAndFewestWhereTight) {
  Random random(4);
  EXPECT_EQ(fastest_engine(Question(20, {.prefix = {5}}).problem).name, "colour");
  EXPECT_EQ(fastest_engine(Question(24, random_board(24, 1, 40, random)).problem).name, "colour");
  EXPECT_EQ(fastest_engine(Question(28, random_board(28, 1, 900, random)).problem).name, "fewest");
  EXPECT_EQ(fastest_engine(Question(20, {.prefix = {1, 3, 5, 2, 4, 13}}).problem).name, "dfs");
}

TEST(Boards, AreShardedMergedAuditedAndEstimatedOnEveryEngine) {
  Random random(5);
  const test::Folder folder;
  std::map<std::string, Count> expected{{"", tally(10, {}, {folder.path()}).count.value()}};
  for (const char* const engine : kBoardEngines) {
    const Options options = by(engine, random_board(10, 1, 12, random));
    for (const int shard : {1, 2}) tally(10, options, {folder.path(), shard, 2});
    const Report report = tally(10, by("reference", options));
    expected[report.board] = *report.count;
    EXPECT_DOUBLE_EQ(estimate(10, 1000, options).count.value, to_double(*report.count));
  }
  std::map<std::string, Count> merged;
  for (const Report& report : merge({folder.path()})) merged[report.board] = report.count.value();
  EXPECT_EQ(merged, expected);
  const Audit all = audit({folder.path()}, {.sample = 1'000'000});
  EXPECT_EQ(all.checked, all.recorded);
  EXPECT_TRUE(all.discrepancies.empty());
  EXPECT_DOUBLE_EQ(estimate_each_model(9, {.seconds = 1000, .by_prefix = 1}, {}).at(0).count.value,
                   352);
}

// These folders were written by the first release that had boards. They never change.
TEST(Boards, HalfFinishedFoldersOfFormat2AreFinished) {
  for (const char* const engine : {"dfs", "colour", "fewest"}) {
    const test::Folder folder;
    std::filesystem::copy(std::string(NQUEENS_TEST_DATA "/checkpoints/v2/") + engine,
                          folder.path());
    for (const int n : {9, 10}) {
      const Options options{.blocks = {{2, 3}, {3, 2}}};
      const Report report = tally(n, options, {folder.path()});
      EXPECT_EQ(report.count, count(n, by("reference", options)));
      EXPECT_EQ(report.engine, engine);
      EXPECT_NEAR(report.pieces_saved, report.pieces / 2.0, 1);
    }
  }
}

}  // namespace
}  // namespace nqueens

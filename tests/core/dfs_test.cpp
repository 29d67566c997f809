#include "core/engines/dfs/plan.hpp"
#include "core/engines/dfs/scalar.hpp"
#include "core/engines/dfs/search.hpp"
#include "core/plan/subtasks.hpp"
#include "tests/support.hpp"

namespace nqueens::dfs {
namespace {

std::vector<Placement> listed(Search& search, const Board& board) {
  std::vector<Placement> solutions;
  search.list(board, [&](const Placement& queens) { solutions.push_back(queens); });
  return solutions;
}

NQUEENS_ON_EVERY_SIMD(Dfs);

TEST_P(Dfs, ListsAndCountsAsTheReferenceDoes) {
  Search search(GetParam());
  for (int n = 0; n <= 11; ++n) {
    const std::vector<Placement> expected = test::reference_solutions(n);
    EXPECT_EQ(listed(search, Board(n)), expected) << n;
    EXPECT_EQ(search.count(Board(n)), expected.size()) << n;
    EXPECT_EQ(search.count_outwards(Board(n)), expected.size()) << n;
  }
}

TEST_P(Dfs, AgreesWithTheReferenceOnRandomPrefixesAtEverySize) {
  Random random(1);
  Search search(GetParam());
  for (int n = 4; n <= kLargestBoard; ++n) {
    for (const int free_rows : {1, 2, 3, 7, 5 + n / 3}) {
      std::vector<int> prefix = test::random_solution(n, random);
      prefix.resize(std::max(0, n - free_rows));
      Board board(n);
      for (int row = 0; row < std::ssize(prefix); ++row) board.place(row, prefix[row]);
      const std::vector<Placement> expected = test::reference_solutions(n, prefix);
      ASSERT_FALSE(expected.empty());
      EXPECT_EQ(listed(search, board), expected) << n << " " << free_rows;
      EXPECT_EQ(search.count(board), expected.size()) << n << " " << free_rows;
      EXPECT_EQ(search.count_outwards(board), expected.size()) << n << " " << free_rows;
    }
  }
}

TEST_P(Dfs, AgreesWithTheScalarSearchWhereverQueensAreFixed) {
  Random random(2);
  Search search(GetParam());
  for (int n = 4; n <= kLargestBoard; ++n) {
    const std::vector<int> queens = test::random_solution(n, random);
    Board board(n);
    while (board.free_row_count() > 6 + n / 3) {
      const auto row = static_cast<int>(random() % n);
      board.place(row, queens[row]);
    }
    const Count expected = count_scalar(board);
    ASSERT_GT(expected, 0);
    EXPECT_EQ(search.count(board), expected) << n;
    EXPECT_EQ(search.count_outwards(board), expected) << n;
    EXPECT_EQ(listed(search, board).size(), expected) << n;
  }
}

// The sizes at which diagonals first fill the word, and then overflow it.
TEST_P(Dfs, BothOrdersGiveAUnitOneValue) {
  Random random(8 + static_cast<int>(GetParam()));
  Search search(GetParam());
  for (const int n : {19, 20, 21}) {
    const SubtaskPlan plan(n);
    for (int found = 0; found < 3;) {
      const Unit unit = plan.unit(random() % plan.units());
      if (unit.weight == 0 || untracked_square(unit.board).has_value() != (n > 19)) continue;
      const Board board = unit.board.with(n / 2, random_member(unit.board.allowed(n / 2), random));
      const Count expected = search.count(board);
      EXPECT_EQ(search.count_outwards(board), expected) << n;
      if (expected > 0) ++found;
    }
  }
}

TEST(DfsPlan, UnitsFollowTheTwoRowSubtasksInOrder) {
  const SubtaskPlan plan(12);
  std::vector<std::pair<int, int>> subtasks;
  for (UnitId id = 0; id < plan.units(); ++id) {
    const Unit unit = plan.unit(id);
    if (unit.weight == 0) continue;
    ASSERT_EQ(unit.board.free_rows() & 3, 0);
    subtasks.emplace_back(unit.board.queens()[0], unit.board.queens()[1]);
  }
  EXPECT_TRUE(std::ranges::is_sorted(subtasks));
  EXPECT_EQ(subtasks.front(), std::pair(0, 2));
}

// From N=20 up a stem's units are dealt out to several pieces.
TEST(DfsPlan, LargeBoardsHaveEachBottomColumnOnce) {
  for (const int n : {20, 23, 32}) {
    const SubtaskPlan plan(n);
    const UnitId first = plan.first_unit(plan.pieces() / 12 * 6);
    std::vector<int> bottoms;
    Placement queens{};
    Board stem(n);
    for (UnitId id = first; id < first + 6 * plan.units_per_piece(); ++id) {
      const Unit unit = plan.unit(id);
      if (unit.weight == 0) continue;
      queens = unit.board.queens();
      bottoms.push_back(queens[n - 1]);
      for (const int row : Bits(first_bits(n - 1) & ~unit.board.free_rows())) {
        stem.place(row, queens[row]);
      }
    }
    std::vector<int> expected;
    for (const int column : Bits(stem.allowed(n - 1))) {
      if (column >= queens[0] && column < n - queens[0]) expected.push_back(column);
    }
    std::ranges::sort(bottoms);
    ASSERT_FALSE(bottoms.empty());
    EXPECT_EQ(bottoms, expected) << n;
  }
}

TEST(Subtasks, AreCutAtTheFirstTwoRowsAtLeast) {
  const Search search(Simd::kPortable);
  Subtasks subtasks(8, 0, [&](const Board& board) { return search.is_small(board, true); });
  int searched = 0;
  while (const auto subtask = subtasks.next()) {
    if (!subtask->searched) continue;
    EXPECT_EQ(subtask->board.free_row_count(), 6);
    ++searched;
  }
  EXPECT_EQ(searched, 7 * 6);
}

}  // namespace
}  // namespace nqueens::dfs

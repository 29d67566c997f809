// Counts, the reference, and symmetry.
#include <set>

#include "core/board/published.hpp"
#include "core/board/symmetry.hpp"
#include "tests/support.hpp"

namespace nqueens {
namespace {

TEST(Count, SumsPast32And64Bits) {
  EXPECT_EQ(to_string(Count(0xFFFFFFFF) + 1), "4294967296");
  EXPECT_EQ(to_string(Count(~std::uint64_t{0}) + 1), "18446744073709551616");
  EXPECT_EQ(to_string(divide_exactly(24 * Count(~std::uint64_t{0}), 3)), "147573952589676412920");
}

TEST(Count, ParsesExactlyWhatFits) {
  const std::string most = "340282366920938463463374607431768211455";
  EXPECT_EQ(to_string(parse_count(most).value()), most);
  EXPECT_EQ(parse_count("010"), Count(10));
  for (const char* const bad : {"340282366920938463463374607431768211456", "", "-1", "1 ", "1e3"}) {
    EXPECT_EQ(parse_count(bad), std::nullopt) << bad;
  }
}

TEST(Count, ARemainderIsAFailedCheck) { EXPECT_THROW(divide_exactly(10, 3), CheckFailed); }

TEST(Reference, MatchesTheOeis) {
  for (int n = 0; n <= 11; ++n) EXPECT_EQ(reference::count(n), test::oeis("A000170").at(n)) << n;
}

TEST(Congruence, HoldsForThePublishedTermsAndForOneValueInEight) {
  const auto half = test::oeis("A032522"), quarter = test::oeis("A033148");
  for (int n = 2; n <= kLargestBoard; ++n) {
    for (unsigned value = 0; value < 8; ++value)
      EXPECT_EQ(meets_congruence(n, value),
                (value + half.at(n) + 2 * quarter.at(n)).value() % 8 == 0);
    if (const auto term = published_term(n)) {
      EXPECT_EQ(meets_congruence(n, term->value), true) << n;
    }
  }
  EXPECT_EQ(meets_congruence(1, 1), std::nullopt);
}

Count invariant(int n, Turn turn) {
  Count total;
  for (const Board& board : invariant_subtasks(n, turn)) total += count_invariant(board, turn);
  return total;
}

TEST(Symmetry, InvariantCountsMatchTheOeis) {
  for (int n = 1; n <= 17; ++n) {
    EXPECT_EQ(invariant(n, Turn::kHalf), test::oeis("A032522").at(n)) << n;
  }
  for (int n = 0; n <= 24; ++n) {
    EXPECT_EQ(invariant(n, Turn::kQuarter), test::oeis("A033148").at(n)) << n;
  }
}

TEST(Symmetry, ClassesAreThoseFromApplyingAllEightSymmetries) {
  for (int n = 0; n <= 10; ++n) {
    const std::vector<Placement> solutions = test::reference_solutions(n);
    std::set<Placement> expected, found;
    for (const Placement& queens : solutions) {
      expected.insert(test::least_of_eight_images(queens, n));
      if (is_least_image(queens, n)) found.insert(queens);
    }
    EXPECT_EQ(found, expected) << n;
    EXPECT_EQ(
        count_classes(n, solutions.size(), invariant(n, Turn::kHalf), invariant(n, Turn::kQuarter)),
        expected.size())
        << n;
  }
}

}  // namespace
}  // namespace nqueens

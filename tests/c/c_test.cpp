#include <nqueens/nqueens.h>

#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace {

TEST(C, CountsWithAndWithoutOptions) {
  char digits[NQUEENS_COUNT_DIGITS];
  ASSERT_EQ(nqueens_count(12, nullptr, digits, sizeof digits), NQUEENS_OK);
  EXPECT_STREQ(digits, "14200");
  const nqueens_square queens[] = {{4, 2}, {5, 4}};
  nqueens_options options{};
  options.queens = queens;
  options.queens_length = 2;
  ASSERT_EQ(nqueens_count(8, &options, digits, sizeof digits), NQUEENS_OK);
  EXPECT_STREQ(digits, "2");
}

TEST(C, ErrorsAreStatusesWithAMessage) {
  char digits[5] = "x";
  EXPECT_EQ(nqueens_count(33, nullptr, digits, sizeof digits), NQUEENS_BAD_ARGUMENT);
  EXPECT_STREQ(nqueens_message(), "N=33 is not from 0 to 32");
  EXPECT_EQ(nqueens_count(12, nullptr, digits, sizeof digits), NQUEENS_BAD_ARGUMENT);
  EXPECT_STREQ(digits, "");
  EXPECT_EQ(nqueens_count(8, nullptr, nullptr, 9), NQUEENS_BAD_ARGUMENT);
  nqueens_options options{};
  options.checkpoint = "/dev/null/folder";
  EXPECT_EQ(nqueens_count(8, &options, digits, sizeof digits), NQUEENS_FAILED);
  const auto throws = [](const int*, int, void*) -> int { throw 1; };
  EXPECT_EQ(nqueens_for_each_solution(8, nullptr, throws, nullptr), NQUEENS_FAILED);
}

TEST(C, AProgressCallbackCanStopACount) {
  nqueens_options options{};
  options.context = options.stop = nqueens_stop_new();
  options.progress = [](double, double, void* stop) {
    nqueens_stop_request(static_cast<nqueens_stop*>(stop));
  };
  char digits[NQUEENS_COUNT_DIGITS];
  EXPECT_EQ(nqueens_count(24, &options, digits, sizeof digits), NQUEENS_STOPPED);
  nqueens_stop_free(options.stop);
}

TEST(C, ListsAndEstimates) {
  std::vector<int> first;
  const auto keep = [](const int* columns, int n, void* into) {
    static_cast<std::vector<int>*>(into)->assign(columns, columns + n);
    return 0;
  };
  ASSERT_EQ(nqueens_for_each_solution(4, nullptr, keep, &first), NQUEENS_OK);
  EXPECT_EQ(first, std::vector({2, 4, 1, 3}));
  nqueens_projection projection;
  ASSERT_EQ(nqueens_estimate(10, nullptr, 1000, &projection), NQUEENS_OK);
  EXPECT_DOUBLE_EQ(projection.count.value, 724);
  EXPECT_STREQ(projection.engine, "dfs");
}

}  // namespace

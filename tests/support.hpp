// Helpers that several test files share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <numeric>
#include <sstream>
#include <string>
#include <vector>

#include "core/engines/reference/backtrack.hpp"
#include "core/engines/table.hpp"

namespace nqueens::test {

/// A sequence's terms by n, from the copy of the OEIS's that is kept with the tests.
inline std::map<int, Count> oeis(const std::string& sequence) {
  std::ifstream file(NQUEENS_TEST_DATA "/expected/oeis.txt");
  std::map<int, Count> terms;
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    std::string name;
    int n = 0;
    if (!(words >> name >> n >> std::ws) || name != sequence) continue;
    for (std::string term; std::getline(words, term, ',');) terms[n++] = parse_count(term).value();
  }
  return terms;
}

inline std::vector<Placement> reference_solutions(int n, std::span<const int> prefix = {}) {
  std::vector<Placement> solutions;
  Board board(n);
  for (int row = 0; const int column : prefix) board.restrict_row(row++, bit(column));
  reference::for_each_placement(Problem(board), n,
                                [&](const Placement& queens) { solutions.push_back(queens); });
  return solutions;
}

/// A solution of a board of at least 4, by swapping columns at random until no two queens attack.
inline std::vector<int> random_solution(int n, Random& random) {
  std::vector<int> queens(n);
  std::iota(queens.begin(), queens.end(), 0);
  std::shuffle(queens.begin(), queens.end(), random);
  const auto attacks = [&] {
    std::array<int, 64> rising{}, falling{};
    int pairs = 0;
    for (int row = 0; row < n; ++row) {
      pairs += rising[row + queens[row]]++ + falling[n + row - queens[row]]++;
    }
    return pairs;
  };
  for (int current = attacks(); current > 0;) {
    const auto a = random() % n, b = random() % n;
    std::swap(queens[a], queens[b]);
    if (const int after = attacks(); after <= current || random() % (n * n) == 0) {
      current = after;
    } else {
      std::swap(queens[a], queens[b]);
    }
  }
  return queens;
}

inline Placement least_of_eight_images(Placement queens, int n) {
  Placement least = queens;
  for (int quarter = 0; quarter < 4; ++quarter) {
    Placement turned{};
    for (int row = 0; row < n; ++row) turned[queens[row]] = n - 1 - row;
    queens = turned;
    std::reverse(turned.begin(), turned.begin() + n);
    least = std::min({least, queens, turned});
  }
  return least;
}

/// The black rows and the black columns of a solution.
template <class Queens>
std::pair<Mask, Mask> black_lines_of(const Queens& queens, int n) {
  Mask rows = 0, columns = 0;
  for (int row = 0; row < n; ++row) {
    if ((row + queens[row]) % 2 == 0) {
      rows |= bit(row);
      columns |= bit(queens[row]);
    }
  }
  return {rows, columns};
}

inline std::unique_ptr<UnitCounter> ample_counter(const Plan& plan,
                                                  Simd simd = usable_simd().front()) {
  return plan.counter(simd, plan.footprint().ample);
}

/// Runs a test on every instruction set that the machine has.
class OnEverySimd : public testing::TestWithParam<Simd> {};

inline std::string simd_label(const testing::TestParamInfo<Simd>& info) {
  std::string label(name_of(info.param));
  std::ranges::replace(label, '-', '_');
  return label;
}

#define NQUEENS_ON_EVERY_SIMD(Suite)                      \
  class Suite : public test::OnEverySimd {}; /* NOLINT */ \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(usable_simd()), test::simd_label)

}  // namespace nqueens::test

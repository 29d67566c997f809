// What the library gives to callbacks, as vectors.
#pragma once

#include <nqueens/nqueens.hpp>

namespace nqueens::test {

using PrefixCounts = std::vector<std::pair<std::vector<int>, Count>>;

inline std::vector<std::vector<int>> solutions(int n, const Options& options) {
  std::vector<std::vector<int>> all;
  for_each_solution(
      n,
      [&](std::span<const int> columns) {
        all.emplace_back(columns.begin(), columns.end());
        return true;
      },
      options);
  return all;
}

inline PrefixCounts by_prefix(int n, int rows, const Options& options) {
  PrefixCounts lines;
  count_by_prefix(
      n, rows,
      [&](std::span<const int> columns, Count count) {
        lines.emplace_back(std::vector(columns.begin(), columns.end()), count);
      },
      options);
  return lines;
}

}  // namespace nqueens::test

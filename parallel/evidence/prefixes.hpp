// A count by prefixes. Each prefix is a problem of its own, and together they make up another.
#pragma once

#include <functional>
#include <span>

#include "parallel/evidence/evidence.hpp"
#include "parallel/run/acceptance.hpp"

namespace nqueens::checkpoint {

/// Visits each placement of the first rows in order, with its columns from 1 and the problem that
/// has its count. Where the board is its own mirror image, two prefixes share one problem.
void for_each_prefix(const Problem& whole, int rows, const Stop& stop,
                     const std::function<void(std::span<const int>, const Problem&)>& visit);

inline Sum sum_of_prefixes(Count sum) {
  return {.weighted = sum, .whose = "the sum of the prefixes"};
}

/// What the evidence holds of one count by prefixes.
struct PrefixRow {
  struct Cell {
    std::vector<int> columns;
    const Account* account;  ///< null if the prefix has not been begun
  };

  Problem whole;
  int rows;
  std::vector<Cell> cells{};  ///< in order; only the first hundred of those that are not begun
  std::size_t prefixes = 0, finished = 0;
};

std::vector<PrefixRow> prefix_rows(const Evidence& evidence);

}  // namespace nqueens::checkpoint

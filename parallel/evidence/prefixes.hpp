// A count by prefixes. Each prefix is a problem of its own, and together they make up another.
#pragma once

#include <functional>
#include <span>

#include "parallel/evidence/evidence.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens::checkpoint {

/// Visits each placement of the first rows in order, with its columns from 1 and the problem that
/// has its count. Where the board is its own mirror image, two prefixes share one problem.
void for_each_prefix(const Problem& whole, int rows, const Stop& stop,
                     const std::function<void(std::span<const int>, const Problem&)>& visit);

/// Throws CheckFailed if the sum breaks the congruence, or differs from a published term.
void check_sum_of_prefixes(const Problem& whole, bool unique, Count sum,
                           const Resources& resources);

/// What the evidence holds of one count by prefixes.
struct PrefixRow {
  struct Cell {
    std::vector<int> columns;
    const Account* account;  ///< null if the prefix has not been begun
    std::optional<Count> count;
  };

  Problem whole;
  int rows;
  std::vector<Cell> cells{};  ///< in order; only the first hundred of those that are not begun
  std::size_t prefixes = 0, finished = 0;
  std::optional<Count> sum{};
};

std::vector<PrefixRow> prefix_rows(const Evidence& evidence);

/// The commands that began the counts, oldest first. Where the files do not say, it is one that
/// names the problem and the plan; or for several prefixes of one length, one by prefix.
std::vector<Ask> asks_in(const Evidence& evidence);

}  // namespace nqueens::checkpoint

#include "core/engines/colour/task.hpp"

#include <algorithm>

#include "core/engines/colour/cells.hpp"

namespace nqueens::colour {

std::vector<std::vector<Wanted>> wanted_sets(const Task& task) {
  std::vector<OddSet> free(std::bit_ceil(std::ranges::max(task.tail_columns) + 1));
  const auto want_parents = [&](OddSet columns) {
    for (const int column : Bits(columns)) free[columns ^ bit(column)] |= bit(column);
  };
  for (const OddSet columns : task.tail_columns) want_parents(columns);
  for (auto columns = static_cast<OddSet>(free.size()); columns-- > 0;) {
    if (free[columns] != 0) want_parents(columns);
  }
  std::vector<std::vector<Wanted>> wanted(task.tail_queens() - 1);
  for (OddSet columns = 0; columns < free.size(); ++columns) {
    if (free[columns] == 0) continue;
    const auto size = static_cast<std::size_t>(std::popcount(columns));
    if (size < wanted.size()) wanted[size].push_back({columns, free[columns], cell_of(columns)});
  }
  return wanted;
}

}  // namespace nqueens::colour

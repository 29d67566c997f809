#include "core/engines/reference/backtrack.hpp"

namespace nqueens::reference {
namespace {

struct Backtracker {
  void extend(int row) {
    if (row == rows) return visit(queens);
    stop.check();
    for (int column = 0; column < n; ++column) {
      if (!has(board.allowed(row), column)) continue;
      if (in_column[column] || on_rising[row + column] || on_falling[n + row - column]) continue;
      queens[row] = static_cast<std::uint8_t>(column);
      mark(row, column, true);
      extend(row + 1);
      mark(row, column, false);
    }
  }

  void mark(int row, int column, bool taken) {
    in_column[column] = on_rising[row + column] = on_falling[n + row - column] = taken;
  }

  int n;
  int rows;
  const Board& board;
  const PlacementVisitor& visit;
  const Stop& stop;
  Placement queens{};
  std::array<bool, std::size_t{2} * kLargestBoard> in_column{}, on_rising{}, on_falling{};
};

}  // namespace

void for_each_placement(const Problem& problem, int rows, const PlacementVisitor& visit,
                        const Stop& stop) {
  Backtracker{problem.size(), rows, problem.board(), visit, stop}.extend(0);
}

Count count(const Problem& problem, const Stop& stop) {
  Count solutions;
  const auto add = [&](const Placement&) { solutions += 1; };
  for_each_placement(problem, problem.size(), add, stop);
  return solutions;
}

}  // namespace nqueens::reference

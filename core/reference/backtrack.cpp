#include "core/reference/backtrack.hpp"

namespace nqueens::reference {
namespace {

struct Backtracker {
  void extend(int row) {
    if (row == rows) return visit(queens);
    stop.check();
    for (int column = 0; column < n; ++column) {
      if (row < std::ssize(prefix) && column != prefix[row]) continue;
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
  std::span<const int> prefix;
  const PlacementVisitor& visit;
  const Stop& stop;
  Placement queens{};
  std::array<bool, std::size_t{2} * kLargestBoard> in_column{}, on_rising{}, on_falling{};
};

}  // namespace

void for_each_placement(int n, int rows, std::span<const int> prefix, const PlacementVisitor& visit,
                        const Stop& stop) {
  Backtracker{n, rows, prefix, visit, stop}.extend(0);
}

Count count(int n, std::span<const int> prefix, const Stop& stop) {
  Count solutions;
  for_each_placement(
      n, n, prefix, [&](const Placement&) { solutions += 1; }, stop);
  return solutions;
}

}  // namespace nqueens::reference

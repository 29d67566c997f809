#include "core/engines/dfs/rows.hpp"

#include <algorithm>
#include <cstdlib>

namespace nqueens::dfs {
namespace {

int lowest(Mask mask) { return std::countr_zero(mask); }
int highest(Mask mask) { return static_cast<int>(std::bit_width(mask)) - 1; }

Mask free_columns(const Board& board) {
  Mask columns = first_bits(board.size());
  for (const int row : Bits(first_bits(board.size()) & ~board.free_rows())) {
    columns &= ~board.allowed(row);
  }
  return columns;
}

}  // namespace

FreeRows::FreeRows(const Board& board, Order order)
    : order(order),
      columns(free_columns(board)),
      top(lowest(board.free_rows())),
      bottom(highest(board.free_rows())) {
  for (const int r : Bits(board.free_rows())) row[count++] = r;
  int first_column = 0;
  if (order == Order::kOutwards) {
    // A row with one square fewer is worth as much as one that is a step nearer to the middle.
    std::array<int, kLargestBoard> rank{};
    for (const int r : Bits(board.free_rows())) {
      const int off_middle = std::abs(2 * r - static_cast<int>(top + bottom));
      rank[r] = (2 * std::popcount(board.allowed(r)) + off_middle) * kLargestBoard + r;
    }
    std::sort(row.begin(), row.begin() + count, [&](auto a, auto b) { return rank[a] < rank[b]; });
    first_column = lowest(columns);
  }
  columns >>= first_column;
  for (int i = 0; i < count; ++i)
    allowed[i] = board.allowed(static_cast<int>(row[i])) >> first_column;
  if (order != Order::kOutwards) return;
  falling = rising = ~Mask{0};
  for (int i = 0; i < count; ++i) {
    falling &= ~(allowed[i] << (bottom - row[i]));
    rising &= ~(allowed[i] << (row[i] - top));
  }
}

std::optional<Square> untracked_square(const Board& board) {
  const Mask rows = board.free_rows(), columns = free_columns(board);
  const int left = lowest(columns), right = highest(columns);
  const int top = lowest(rows), bottom = highest(rows);
  for (int index = right - left + bottom - top; index >= 32; --index) {
    for (const int edge : {top, bottom}) {
      std::optional<Square> found;
      for (const int row : Bits(rows)) {
        const int column = left + index - std::abs(row - edge);
        if (column > right || !has(board.allowed(row), column)) continue;
        if (found) return found->column > column ? found : Square{row, column};
        found = {row, column};
      }
    }
  }
  return std::nullopt;
}

}  // namespace nqueens::dfs

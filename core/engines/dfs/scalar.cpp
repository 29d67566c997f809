#include "core/engines/dfs/scalar.hpp"

namespace nqueens::dfs {
namespace {

std::uint64_t completions(const Board& board, int row, Mask columns, Mask left, Mask right,
                          const Stop& stop) {
  if (row == board.size()) return 1;
  stop.check();
  std::uint64_t total = 0;
  for (const int column : Bits(board.allowed(row) & ~(columns | left | right))) {
    const Mask queen = bit(column);
    total += completions(board, row + 1, columns | queen, (left | queen) << 1, (right | queen) >> 1,
                         stop);
  }
  return total;
}

}  // namespace

Count count_scalar(const Board& board, const Stop& stop) {
  return completions(board, 0, 0, 0, 0, stop);
}

}  // namespace nqueens::dfs

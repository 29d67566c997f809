#include "core/dfs/subtasks.hpp"

#include <algorithm>
#include <cmath>

namespace nqueens::dfs {

Subtasks::Subtasks(int n, std::span<const int> prefix, int prefix_rows, double most_breadth)
    : prefix_rows_(prefix_rows), most_breadth_(most_breadth) {
  Board board(n);
  for (int row = 0; row < std::ssize(prefix); ++row) {
    if (!has(board.allowed(row), prefix[row])) return;
    board.place(row, prefix[row]);
  }
  stack_.push_back({board, 0, 1});
}

std::optional<Subtask> Subtasks::next() {
  while (!stack_.empty()) {
    const Node node = stack_.back();
    stack_.pop_back();
    const int n = node.board.size(), placed = n - node.board.free_row_count();
    const bool dead = node.board.is_dead();
    if (dead && placed > prefix_rows_) continue;
    const bool searched =
        placed >= std::max(prefix_rows_, std::min(n, 2)) && (dead || is_narrow(node.board));
    if (!searched) push_children(node);
    if (searched || placed == prefix_rows_) {
      return Subtask{node.board, searched, placed == prefix_rows_, node.position};
    }
  }
  return std::nullopt;
}

// Each further row makes a choice of squares about four times less likely to be free of attacks.
bool Subtasks::is_narrow(const Board& board) const {
  return board.breadth() <= std::ldexp(most_breadth_, 2 * std::max(0, board.free_row_count() - 12));
}

void Subtasks::push_children(const Node& node) {
  const int row = node.board.first_free_row();
  const Mask columns = node.board.allowed(row);
  const double share = node.share / std::max(1, std::popcount(columns));
  const auto first = std::ssize(stack_);
  double position = node.position;
  for (const int column : Bits(columns)) {
    stack_.push_back({node.board.with(row, column), position, share});
    position += share;
  }
  std::reverse(stack_.begin() + first, stack_.end());
}

}  // namespace nqueens::dfs

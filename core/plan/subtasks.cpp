#include "core/plan/subtasks.hpp"

#include <algorithm>
#include <utility>

namespace nqueens {

Subtasks::Subtasks(const Problem& problem, int prefix_rows,
                   std::function<bool(const Board&)> is_small)
    : prefix_rows_(prefix_rows), is_small_(std::move(is_small)), stack_{{problem.board(), 0, 1}} {}

std::optional<Subtask> Subtasks::next() {
  while (!stack_.empty()) {
    const Node node = stack_.back();
    stack_.pop_back();
    const int n = node.board.size(), placed = n - node.board.free_row_count();
    const bool dead = node.board.is_dead();
    if (dead && placed > prefix_rows_) continue;
    const bool searched = placed >= prefix_rows_ && (dead || placed == n || is_small_(node.board));
    if (!searched) push_children(node);
    if (searched || placed == prefix_rows_) {
      return Subtask{node.board, searched, placed == prefix_rows_, node.share_before};
    }
  }
  return std::nullopt;
}

void Subtasks::push_children(const Node& node) {
  const int row = node.board.first_free_row();
  const Mask columns = node.board.allowed(row);
  const double share = node.share / std::max(1, std::popcount(columns));
  const auto first = std::ssize(stack_);
  double share_before = node.share_before;
  for (const int column : Bits(columns)) {
    stack_.push_back({node.board.with(row, column), share_before, share});
    share_before += share;
  }
  std::reverse(stack_.begin() + first, stack_.end());
}

}  // namespace nqueens

// The search tree cut into boards in lexicographic order, each small enough for one thread. No
// symmetry is used, so a board's count is that of its prefix.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/board/problem.hpp"

namespace nqueens {

struct Subtask {
  Board board{0};
  bool searched = false;  ///< false if it only announces a prefix, whose parts follow
  bool starts_prefix = false;
  double share_before = 0;  ///< the share of the tree that comes before it, roughly
};

class Subtasks {
 public:
  /// Every placement of the first `prefix_rows` rows starts a prefix, even one with no solutions.
  Subtasks(const Problem& problem, int prefix_rows, std::function<bool(const Board&)> is_small);

  std::optional<Subtask> next();

 private:
  struct Node {
    Board board;
    double share_before, share;
  };

  void push_children(const Node& node);

  int prefix_rows_;
  std::function<bool(const Board&)> is_small_;
  std::vector<Node> stack_;
};

}  // namespace nqueens

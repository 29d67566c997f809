// The search tree cut into boards in lexicographic order: always at the first two rows, and further
// wherever a board is too broad. No symmetry is used, so a board's count is that of its prefix.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/board.hpp"

namespace nqueens::dfs {

struct Subtask {
  Board board{0};
  bool searched = false;  ///< false if it only announces a prefix, whose parts follow
  bool starts_prefix = false;
  double position = 0;  ///< the share of the tree that comes before it, roughly
};

class Subtasks {
 public:
  /// Every non-attacking placement of the first `prefix_rows` rows starts a prefix, even one with
  /// no solutions. That must be at least as many rows as `prefix` has. `most_breadth` bounds a
  /// searched board of twelve free rows.
  Subtasks(int n, std::span<const int> prefix, int prefix_rows, double most_breadth);

  std::optional<Subtask> next();

 private:
  struct Node {
    Board board;
    double position, share;
  };

  [[nodiscard]] bool is_narrow(const Board& board) const;
  void push_children(const Node& node);

  int prefix_rows_;
  double most_breadth_;
  std::vector<Node> stack_;
};

}  // namespace nqueens::dfs

// Ways to choose the line that a search fills next, and the size of the tree that each gives.
#pragma once

#include <vector>

#include "core/board/board.hpp"
#include "core/plan/plan.hpp"

namespace nqueens {

/// The squares of one free line, in order. The board must have a free row.
using Branching = std::vector<Square> (*)(const Board&);

std::vector<Square> first_row(const Board& board);

/// A row or a column that has no queen yet.
struct FreeLine {
  bool is_column;
  int index;
  Mask allowed;

  [[nodiscard]] int size() const { return std::popcount(allowed); }
  [[nodiscard]] std::vector<Square> squares() const;
};

/// Returns the free rows in order, and then the free columns.
std::vector<FreeLine> free_lines(const Board& board);

/// A free line with the fewest squares, for forecasts and samples. No plan rests on which one it
/// is, so it may be tuned.
std::vector<Square> tightest_line(const Board& board);

struct TreeSize {
  double boards = 0;
  double solutions = 0;
};

/// Estimates the size of a search by following a random few of the live boards at each depth. The
/// choice is the same on every run and machine. Single descents would nearly all die early, and
/// miss the bulk of a tight board's tree.
TreeSize estimate_tree(const Board& board, Branching branching, std::size_t followed = 24);

/// Returns a board for self-checks, with a solution and ten free rows. The outermost rows are free,
/// so a search of it uses the corner diagonals. n must be at least 15.
Board nearly_full_board(int n);

}  // namespace nqueens

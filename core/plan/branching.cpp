#include "core/plan/branching.hpp"

#include <array>
#include <cassert>

namespace nqueens {
std::vector<Square> FreeLine::squares() const {
  std::vector<Square> squares;
  squares.reserve(size());
  for (const int across : Bits(allowed))
    squares.push_back(is_column ? Square{across, index} : Square{index, across});
  return squares;
}

std::vector<FreeLine> free_lines(const Board& board) {
  assert(board.free_rows() != 0);
  std::vector<FreeLine> lines;
  lines.reserve(std::size_t{2} * board.free_row_count());
  std::array<Mask, kLargestBoard> in_column{};
  for (const int row : Bits(board.free_rows())) {
    lines.push_back({false, row, board.allowed(row)});
    for (const int column : Bits(board.allowed(row))) in_column[column] |= bit(row);
  }
  Mask free_columns = first_bits(board.size());
  for (const int row : Bits(first_bits(board.size()) ^ board.free_rows()))
    free_columns &= ~board.allowed(row);
  for (const int column : Bits(free_columns)) lines.push_back({true, column, in_column[column]});
  return lines;
}

std::vector<Square> first_row(const Board& board) {
  assert(board.free_rows() != 0);
  return FreeLine{false, board.first_free_row(), board.allowed(board.first_free_row())}.squares();
}

std::vector<Square> tightest_line(const Board& board) {
  return std::ranges::min(free_lines(board), {}, &FreeLine::size).squares();
}

TreeSize estimate_tree(const Board& board, Branching branching, std::size_t followed) {
  std::minstd_rand random;  // NOLINT(bugprone-random-generator-seed): meant to repeat
  TreeSize size;
  std::vector<Board> level, children;
  if (!board.is_dead()) level.push_back(board);
  double each = 1;  // the boards that one of the level stands for
  while (!level.empty() && level.front().free_rows() != 0) {
    children.clear();
    for (const Board& parent : level) {
      for (const auto [row, column] : branching(parent)) {
        size.boards += each;
        if (const Board child = parent.with(row, column); !child.is_dead())
          children.push_back(child);
      }
    }
    level.clear();
    const std::size_t kept = std::min(followed, children.size());
    for (std::size_t i = 0; i < kept; ++i) {
      std::swap(children[i], children[i + random() % (children.size() - i)]);
      level.push_back(children[i]);
    }
    if (kept != 0) each *= static_cast<double>(children.size()) / static_cast<double>(kept);
  }
  size.solutions = each * static_cast<double>(level.size());
  return size;
}

Board nearly_full_board(int n) {
  for (Random random(n);;) {
    Board board(n);
    while (board.free_row_count() > 10 && !board.is_dead()) {
      const int row = random_member(board.free_rows() & first_bits(n - 2) & ~3U, random);
      board.place(row, random_member(board.allowed(row), random));
    }
    if (estimate_tree(board, tightest_line, 8).solutions > 0) return board;
  }
}

}  // namespace nqueens

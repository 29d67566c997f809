#include "core/board/problem.hpp"

#include <utility>

namespace nqueens {

Square image_of(Square square, int symmetry, int n) {
  if (has(symmetry, 0)) std::swap(square.row, square.column);
  if (has(symmetry, 1)) square.row = n - 1 - square.row;
  if (has(symmetry, 2)) square.column = n - 1 - square.column;
  return square;
}

Problem::Problem(const Board& board) : board_(board.size()) {
  for (int row = 0; row < size(); ++row) board_.restrict_row(row, board.allowed(row));
}

std::optional<Problem> Problem::from_text(std::string_view text, int n) {
  Board board(n);
  for (int at = 0; at < n * (n + 1) && at < std::ssize(text); ++at) {
    const int row = at / (n + 1);
    const int column = at % (n + 1);
    if (text[at] == '*' && column < n) board.restrict_row(row, ~bit(column));
  }
  const Problem problem(board);
  return problem.text() == text ? std::optional(problem) : std::nullopt;
}

Mask Problem::symmetries() const {
  Mask kept = first_bits(kSymmetries);
  for (int row = 0; row < size(); ++row) {
    for (const int column : Bits(first_bits(size()) ^ board_.allowed(row))) {
      for (const int symmetry : Bits(kept)) {
        const Square image = image_of({row, column}, symmetry, size());
        if (has(board_.allowed(image.row), image.column)) kept ^= bit(symmetry);
      }
    }
  }
  return kept;
}

std::string Problem::text() const {
  std::string rows;
  if (is_whole()) return rows;
  for (int row = 0; row < size(); ++row) {
    if (row > 0) rows += '/';
    for (int column = 0; column < size(); ++column)
      rows += has(board_.allowed(row), column) ? '.' : '*';
  }
  return rows;
}

std::optional<std::vector<int>> Problem::as_prefix() const {
  std::vector<int> prefix;
  for (Board board(size()); Problem(board) != *this;) {
    const auto row = static_cast<int>(prefix.size());
    if (row == size() || !std::has_single_bit(board_.allowed(row))) return std::nullopt;
    prefix.push_back(std::countr_zero(board_.allowed(row)));
    board.place(row, prefix.back());
  }
  return prefix;
}

}  // namespace nqueens

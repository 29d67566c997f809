// What is counted: a board of allowed squares. The empty board, a prefix, a position to complete
// and a blocked board are all problems, and two are the same if they allow the same squares.
#pragma once

#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/board/board.hpp"

namespace nqueens {

/// Symmetries of the square are numbered 0 to 7: bit 0 transposes, then bit 1 reverses the rows and
/// bit 2 the columns.
inline constexpr int kSymmetries = 8;
inline constexpr int kMirror = 4, kQuarterTurn = 5, kHalfTurn = 6;

Square image_of(Square square, int symmetry, int n);

class Problem {
 public:
  /// The empty board.
  Problem(int n) : board_(n) {}  // NOLINT(google-explicit-constructor)
  explicit Problem(const Board& board);

  /// Reads a board as `text` writes it. Returns nothing for any other string.
  static std::optional<Problem> from_text(std::string_view text, int n);

  [[nodiscard]] int size() const { return board_.size(); }

  /// Returns the allowed squares. No queen is placed on this board, even in a row with one square.
  [[nodiscard]] const Board& board() const { return board_; }

  /// Whether its count is a term of A000170.
  [[nodiscard]] bool is_whole() const { return *this == Problem(size()); }

  /// A bit for each symmetry that leaves it unchanged.
  [[nodiscard]] Mask symmetries() const;

  /// Rows of `.` for an allowed square and `*` for any other, with `/` between them. Empty for the
  /// empty board.
  [[nodiscard]] std::string text() const;

  /// The shortest prefix that makes this problem of the empty board, if any does.
  [[nodiscard]] std::optional<std::vector<int>> as_prefix() const;

  auto operator<=>(const Problem&) const = default;

 private:
  Board board_;
};

}  // namespace nqueens

#include "parallel/run/question.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace nqueens {
namespace {

using std::to_string;

Square on_board(std::pair<int, int> square, int n, const std::string& what) {
  const auto [row, column] = square;
  if (std::min(row, column) >= 1 && std::max(row, column) <= n) return {row - 1, column - 1};
  throw std::invalid_argument(what + " " + to_string(row) + "," + to_string(column) +
                              " is off the board: rows and columns are from 1 to " + to_string(n));
}

Problem checked_problem(int n, const Options& options) {
  if (n < 0 || n > kMaxSize) {
    throw std::invalid_argument("N=" + to_string(n) + " is not from 0 to " + to_string(kMaxSize));
  }
  if (std::ssize(options.prefix) > n) {
    throw std::invalid_argument("the prefix has " + to_string(options.prefix.size()) +
                                " columns, but N=" + to_string(n) + " allows at most " +
                                to_string(n));
  }
  Board board(n);
  for (int row = 0; const int column : options.prefix) {
    if (column < 1 || column > n) {
      throw std::invalid_argument("prefix column " + to_string(column) + " is not from 1 to " +
                                  to_string(n));
    }
    board.place(row++, column - 1);
  }
  for (const auto& queen : options.queens) {
    const auto [row, column] = on_board(queen, n, "the queen at");
    board.place(row, column);
  }
  for (const auto& block : options.blocks) {
    const auto [row, column] = on_board(block, n, "the blocked square");
    board.restrict_row(row, ~bit(column));
  }
  return Problem(board);
}

std::optional<Turn> turn_of(const Options& options) {
  if (options.symmetry.empty()) return std::nullopt;
  if (options.symmetry != "half-turn" && options.symmetry != "quarter-turn") {
    throw std::invalid_argument("unknown symmetry '" + options.symmetry +
                                "'; choose half-turn or quarter-turn");
  }
  if (options.unique)
    throw std::invalid_argument("a symmetry cannot be combined with unique solutions");
  return options.symmetry == "half-turn" ? Turn::kHalf : Turn::kQuarter;
}

}  // namespace

Options Ask::applied_to(Options options, int n) const {
  options.prefix = prefix;
  options.unique = unique;
  options.engine = engine;
  const int side = sizes.empty() ? 0 : std::ranges::max(sizes) + 1;
  for (int at = 0; at < std::ssize(board); ++at) {
    const int row = at / side;
    const int column = at % side;
    if (board[at] == '*' && row < n && column < n) options.blocks.emplace_back(row + 1, column + 1);
  }
  return options;
}

Question::Question(int n, const Options& options)
    : problem(checked_problem(n, options)),
      prefix_rows(static_cast<int>(options.prefix.size())),
      unique(options.unique),
      turn(turn_of(options)) {}

}  // namespace nqueens

// Reads a board: a grid of characters, one line of columns, or a parameter file of CSPLib's
// problems 79 and 80.
#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "core/board/board.hpp"
#include "core/text/line_reader.hpp"
#include "core/text/rows.hpp"

namespace nqueens {
namespace {

using std::to_string;
using SquareList = std::vector<std::pair<int, int>>;

constexpr std::string_view kForms =
    "a board is a grid of . and Q and *, one line of N columns, or CSPLib's letting n, blocks and "
    "init";

constexpr std::string_view kSquares = "._-0q1*#x";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

std::string lower_text(std::string_view line) {
  std::string text = lowercase(plain_text(line));
  std::ranges::replace_if(
      text, [](char c) { return c == '\t' || c == '\v'; }, ' ');
  return text;
}

int whole(std::string_view text, int least, int most, const std::string& what,
          const LineReader& lines, std::size_t line) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
    lines.reject(what + " must be from " + to_string(least) + " to " + to_string(most) + ", not " +
                     in_quotes(text),
                 line);
  }
  return value;
}

bool are_peaceful(const SquareList& squares, int n) {
  Board board(n);
  return std::ranges::all_of(squares, [&](std::pair<int, int> square) {
    const bool open = has(board.allowed(square.first - 1), square.second - 1);
    board.place(square.first - 1, square.second - 1);
    return open;
  });
}

[[noreturn]] void reject_character(std::string_view text, std::size_t line,
                                   const LineReader& lines) {
  lines.reject("unknown character " + in_quotes(text.substr(text.find_first_not_of(kSquares), 1)) +
                   "; a square is . _ - or 0 (free), Q or 1 (a queen), or * # or X (blocked); " +
                   std::string(kForms),
               line);
}

std::vector<TextRow> rows_of(std::string_view first, LineReader& lines) {
  std::vector<TextRow> rows;
  RowScanner scanner;
  for (std::optional<std::string_view> line = first; line; line = lines.next_text()) {
    std::ranges::copy(scanner.scan(*line, lines.number()), std::back_inserter(rows));
    if (!is_of(scanner.prose(), kSquares)) reject_character(scanner.prose(), lines.number(), lines);
  }
  std::ranges::copy(scanner.scan("", lines.number()), std::back_inserter(rows));
  if (rows.size() > 3) std::erase_if(rows, std::mem_fn(&TextRow::is_ruler));
  return rows;
}

Position read_columns(const TextRow& row, std::optional<int> size, const LineReader& lines) {
  Position position{.n = static_cast<int>(row.words.size())};
  if (position.n > kMaxSize || size.value_or(position.n) != position.n) {
    lines.reject("the line has " + to_string(position.n) + " columns, but the board's size is " +
                     (size ? to_string(*size) : "at most " + to_string(kMaxSize)),
                 row.line);
  }
  for (int i = 0; i < position.n; ++i) {
    const int column = whole(to_string(row.words[i].value), 0, position.n,
                             "a queen's column, or 0 for none,", lines, row.line);
    if (column != 0) position.queens.emplace_back(i + 1, column);
  }
  const auto taken = [&](int column) {
    return std::ranges::count(position.queens, column, &SquareList::value_type::second);
  };
  if (is_of(row.text, "01") && taken(1) > 1)
    lines.reject("a grid of 0 and 1 must have as many rows as columns", row.line);
  if (std::ssize(position.queens) == position.n - 1 && taken(position.n) == 0 && position.n > 3 &&
      are_peaceful(position.queens, position.n))
    position.warning = lines.name() +
                       " was read with columns from 1, and its 0 as an open row; it may be a "
                       "solution that counts from 0";
  return position;
}

Position read_grid(std::span<const TextRow> rows, int n, const LineReader& lines) {
  Position position{.n = n};
  SquareList ones;
  for (int row = 1; const TextRow& drawn : rows) {
    const std::string_view cells = squares_of(drawn, rows);
    const std::size_t line = drawn.line;
    if (!is_of(cells, kSquares)) reject_character(cells, line, lines);
    if (cells.size() > kMaxSize)
      lines.reject("the row has more than " + to_string(kMaxSize) + " squares", line);
    if (std::ssize(cells) != n)
      lines.reject("the row has " + to_string(cells.size()) + " squares, but the board's size is " +
                       to_string(n),
                   line);
    if (row > n)
      lines.reject("a board of size " + to_string(n) + " has no row " + to_string(row), line);
    for (int column = 1; const char cell : cells) {
      if (cell == 'q' || cell == '1') position.queens.emplace_back(row, column);
      if (cell == '*' || cell == '#' || cell == 'x') position.blocks.emplace_back(row, column);
      if (cell == '1') ones.emplace_back(row, column);
      ++column;
    }
    ++row;
  }
  if (std::ssize(rows) < n)
    lines.reject("the grid ends after " + to_string(rows.size()) + " of its " + to_string(n) +
                 " rows");
  if (!are_peaceful(ones, n)) {
    throw std::invalid_argument(
        lines.name() +
        ": its 1s attack each other, so they may mean free or blocked squares, and not queens; "
        "write . for free, * for blocked and Q for a queen");
  }
  if (n > 3 && position.queens.empty() && std::ssize(position.blocks) == n &&
      are_peaceful(position.blocks, n))
    position.warning = lines.name() +
                       ": the marks *, # and X were read as blocked squares, but they look like a "
                       "solution; a queen is Q";
  return position;
}

Position read_drawing(std::string_view first, LineReader& lines) {
  const std::vector<TextRow> all = rows_of(first, lines);
  if (all.empty())
    throw std::invalid_argument(lines.name() + " has no squares; " + std::string(kForms));
  std::span<const TextRow> rows = all;
  // A lone number is the size, unless it is as long as the next row and could be one like it.
  const TextRow& top = rows.front();
  const bool is_row =
      is_of(top.text, "01") &&
      (rows.size() == 1 ? top.text == "1"
                        : top.text.size() > 1 && top.text.size() == rows[1].text.size());
  std::optional<int> size;
  if (top.words.size() == 1 && is_digits(top.text) && !is_row) {
    size = whole(top.text, 0, kMaxSize, "the size", lines, top.line);
    rows = rows.subspan(1);
  }
  if (rows.size() == 1 && rows[0].words.size() > 1 && is_digits(rows[0].text))
    return read_columns(rows[0], size, lines);
  return read_grid(rows, size ? *size : static_cast<int>(squares_of(top, rows).size()), lines);
}

/// Words, numbers and single marks. `$` starts a comment, and a `language` line says nothing.
class Tokens {
 public:
  Tokens(std::string_view first, LineReader& lines)
      : lines_(lines), line_(lower_text(first)), rest_(line_) {
    advance();
  }

  [[nodiscard]] bool at_end() const { return token_.empty(); }

  bool accept(std::string_view word) {
    if (token_ != word) return false;
    advance();
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word)) fail(in_quotes(word));
  }

  int number(int least, int most, const std::string& what) {
    const int value = whole(token_, least, most, what, lines_, lines_.number());
    advance();
    return value;
  }

  [[noreturn]] void fail(const std::string& wanted) const {
    lines_.reject("expected " + wanted + ", not " + (at_end() ? "the end" : in_quotes(token_)) +
                  "; " + std::string(kForms));
  }

 private:
  void advance() {
    for (token_.clear(); token_.empty();) {
      if (rest_.empty()) {
        const auto line = lines_.next_text();
        if (!line) return;
        rest_ = line_ = lower_text(*line);
      }
      const auto same = is_digit(rest_[0]) ? is_digit : is_letter;
      const auto length =
          std::max<std::size_t>(std::ranges::find_if_not(rest_, same) - rest_.begin(), 1);
      token_ = rest_.substr(0, rest_[0] == ' ' ? 0 : length);
      rest_.remove_prefix(length);
      if (token_ == "$" || token_ == "language") token_.clear(), rest_ = {};
    }
  }

  LineReader& lines_;
  std::string line_;
  std::string_view rest_;
  std::string token_;
};

/// CSPLib counts `blocks` from 1, and `init` from 0.
Position read_parameters(std::string_view first, LineReader& lines) {
  Tokens tokens(first, lines);
  Position position;
  std::optional<int> size;
  int furthest = 0;
  while (!tokens.at_end()) {
    tokens.expect("letting");
    const bool is_size = tokens.accept("n"), are_queens = !is_size && tokens.accept("init");
    if (!is_size && !are_queens && !tokens.accept("blocks")) tokens.fail("'n', 'blocks' or 'init'");
    if (!tokens.accept("be")) tokens.expect("=");
    if (is_size) {
      size = tokens.number(size.value_or(furthest), size.value_or(kMaxSize), "the size");
      continue;
    }
    const auto line_of = [&](const std::string& what) {
      const int less = are_queens ? 1 : 0;
      const int line =
          less + tokens.number(1 - less, size.value_or(kMaxSize) - less,
                               (are_queens ? "a queen's " : "a blocked square's ") + what);
      furthest = std::max(furthest, line);
      return line;
    };
    for (tokens.expect("["); !tokens.accept("]"); tokens.accept(",")) {
      tokens.expect("[");
      const int row = line_of("row");
      tokens.expect(",");
      (are_queens ? position.queens : position.blocks).emplace_back(row, line_of("column"));
      tokens.expect("]");
    }
  }
  if (!size) tokens.fail("'letting n'");
  position.n = *size;
  return position;
}

}  // namespace

Position read_position(std::istream& stream, const std::string& name) {
  LineReader lines(stream, name, 1);
  while (const auto first = lines.next_text()) {
    std::string start = lower_text(*first);
    std::erase(start, ' ');
    if (start.empty()) continue;
    if (start.starts_with("letting") || start.starts_with("language") || start.starts_with('$'))
      return read_parameters(*first, lines);
    if (is_digit(start[0]) || (start.find_first_of(":=") == std::string::npos && start != "{"))
      return read_drawing(*first, lines);
    lines.reject(
        "named values are read only in CSPLib's form, since others do not say whether they count "
        "from 0 or 1; " +
        std::string(kForms));
  }
  throw std::invalid_argument(name + " is empty; " + std::string(kForms));
}

}  // namespace nqueens

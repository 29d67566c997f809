// Reads a board: a grid of characters, one line of columns, or a parameter file of CSPLib's
// problems 79 and 80.
#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <charconv>

#include "core/board/board.hpp"
#include "core/text/drawing.hpp"
#include "core/text/line_reader.hpp"
#include "parallel/run/question.hpp"

namespace nqueens {
namespace {

using std::to_string;

constexpr std::string_view kForms =
    "a board is a grid of . and Q and *, one line of N columns, or CSPLib's letting n, blocks and "
    "init";

constexpr std::string_view kSquares = "._-0q1*#x";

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

Position read_columns(std::string_view line, std::optional<int> size, const LineReader& lines) {
  std::string text(line);
  std::ranges::replace_if(
      text,
      [](char c) {
        return contains("\t,;|[]()\"", {&c, 1});
      },
      ' ');
  std::vector<std::string_view> words = split(text, ' ');
  std::erase(words, "");
  Position position{.n = static_cast<int>(words.size())};
  if (position.n > kMaxSize || size.value_or(position.n) != position.n) {
    lines.reject("the line has " + to_string(position.n) + " columns, but the board's size is " +
                 (size ? to_string(*size) : "at most " + to_string(kMaxSize)));
  }
  Mask taken = 0;
  for (int row = 1; const std::string_view word : words) {
    const int column =
        whole(word, 0, position.n, "a queen's column, or 0 for none,", lines, lines.number());
    if (column != 0) position.queens.emplace_back(row, column), taken |= bit(column - 1);
    ++row;
  }
  if (const std::string attack = attack_among(position.queens); !attack.empty())
    lines.reject("as the column of each row's queen, it has queens at " + attack +
                 " that attack each other; for squares use --queen or --block, and give a grid as "
                 "many rows as columns");
  if (position.n > 3 && std::ssize(position.queens) == position.n - 1 &&
      taken == first_bits(position.n - 1))
    lines.reject(
        "it may be a solution that counts from 0, or have an open row; add 1 to each number for "
        "the first, or draw a grid of . and Q for the second");
  return position;
}

using DrawnRows = std::vector<std::pair<std::string, std::size_t>>;  // each with its line

Position read_grid(const DrawnRows& rows, int n, const LineReader& lines) {
  Position position{.n = n};
  std::vector<std::pair<int, int>> ones;
  for (int row = 1; const auto& [cells, line] : rows) {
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
  if (!attack_among(ones).empty())
    lines.reject(
        "its 1s attack each other, so they may mean free or blocked squares, and not queens; write "
        ". for free, * for blocked and Q for a queen",
        rows[0].second);
  if (n > 3 && position.queens.empty() && std::ssize(position.blocks) == n &&
      attack_among(position.blocks).empty())
    lines.reject(
        "its marks form a solution, so they may be queens or blocked squares; write Q for a queen, "
        "or give blocked squares by --block or CSPLib's letting blocks",
        rows[0].second);
  return position;
}

Position read_drawing(std::string_view first, LineReader& lines) {
  DrawnRows rows;
  std::optional<int> size;
  std::vector<std::pair<std::string, std::size_t>> all;
  for (std::optional<std::string_view> line = first; line; line = lines.next_text())
    all.emplace_back(trimmed(*line), lines.number());
  // A lone number is the size, unless it is as long as the next line and could be a row like it.
  const std::string top(trimmed(all[0].first, ",;\""));
  const bool is_row =
      is_of(top, "01") &&
      (all.size() == 1 ? top == "1" : top.size() > 1 && top.size() == all[1].first.size());
  if (is_digits(top) && !is_row) {
    size = whole(top, 0, kMaxSize, "the size", lines, all[0].second);
    all.erase(all.begin());
  }
  std::string joined;  // an indented array has one value on each line
  for (const auto& [text, line] : all) joined += text + " ";
  if (all.size() > 1 && all[0].first == "[") all = {{joined, all[0].second}};
  const bool digits_name = all.size() > 2 && std::ranges::any_of(all, [](const auto& one) {
                             return one.first.starts_with('2');
                           });
  for (const auto& [text, line] : all) {
    if (all.size() > 3 && is_ruler(text)) continue;
    const auto drawn = drawn_rows(text, kSquares, digits_name);
    const bool is_one_row = !drawn || (drawn->size() == 1 && drawn->front().size() > 1);
    if (all.size() == 1 && is_one_row && has_digit(text) && !has_letter(text))
      return read_columns(text, size, lines);
    if (!drawn) {
      const std::size_t at = std::min(
          lowercase(text).find_first_not_of(std::string(kSquares) + " \t,;|[]\"'"), text.size());
      lines.reject(
          "unknown character " + in_quotes(text.substr(at, 1)) +
              "; a square is . _ - or 0 (free), Q or 1 (a queen), or * # or X (blocked); " +
              std::string(kForms),
          line);
    }
    for (const std::string& row : drawn.value_or(std::vector<std::string>()))
      rows.emplace_back(row, line);
  }
  if (rows.empty() && !size) lines.reject("it has no squares; " + std::string(kForms));
  return read_grid(rows, size ? *size : static_cast<int>(rows[0].first.size()), lines);
}

/// Words, numbers and single marks. `$` starts a comment, and a `language` line says nothing.
class Tokens {
 public:
  Tokens(std::string_view first, LineReader& lines)
      : lines_(lines), line_(lowercase(first)), rest_(line_) {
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
        rest_ = line_ = lowercase(*line);
      }
      const auto same = is_digit(rest_[0]) ? is_digit : is_letter;
      const auto length =
          std::max<std::size_t>(std::ranges::find_if_not(rest_, same) - rest_.begin(), 1);
      token_ = trimmed(rest_.substr(0, length));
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
    const std::string start = lowercase(trimmed(*first));
    if (start.starts_with("letting") || start.starts_with("language") || start.starts_with('$'))
      return read_parameters(*first, lines);
    const auto letters = std::ranges::count_if(
        start, [](char c) { return is_letter(c) && c != 'q' && c != 'x' && c != 'o'; });
    if (letters > 2 && !has_digit(start) && start.find_first_of("[{.") == std::string::npos)
      continue;  // a title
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

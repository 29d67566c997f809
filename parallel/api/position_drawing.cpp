// Reads a board from a grid of marks, or from one line of columns. A file that could mean two
// boards is refused.
#include <algorithm>

#include "core/board/board.hpp"
#include "core/plan/problem_name.hpp"
#include "core/text/drawing.hpp"
#include "parallel/api/position.hpp"

namespace nqueens::board_files {
namespace {

using std::to_string;

constexpr std::string_view kSquareMarks = "._-0q1*#x", kFreeMarks = "._-0", kBlockMarks = "*#x";
constexpr std::string_view kCellSeparators = ",;\t";

/// A line of the file, or a row of its grid with one mark for each square.
struct Numbered {
  std::string text;
  std::size_t line;
};
using Grid = std::vector<Numbered>;

/// Splits a line as a spreadsheet saves it. Returns nothing if it has no such separator.
std::vector<std::string_view> sheet_cells(std::string_view text) {
  const std::size_t first = text.find_first_of(kCellSeparators);
  if (first == std::string_view::npos) return {};
  std::vector<std::string_view> cells = split(text, text[first]);
  for (std::string_view& cell : cells) cell = trimmed(cell, " \"");
  return cells;
}

/// Returns the columns of a line. An empty cell is an open row.
std::vector<std::string> columns_in(const Numbered& line, const LineReader& lines) {
  std::string text = line.text;
  std::erase_if(text, [](char c) { return contains("[]()", {&c, 1}); });
  const std::vector<std::string_view> cells = sheet_cells(text);
  const auto empty = std::ranges::count(cells, "");
  if (empty == 1 && cells.back().empty()) {
    lines.reject("it may be of size " + to_string(cells.size() - 1) + " or " +
                 to_string(cells.size()) + "; remove the last separator, or write 0 after it");
  }
  std::vector<std::string> columns;
  if (empty > 0) {
    for (const std::string_view cell : cells) columns.emplace_back(cell.empty() ? "0" : cell);
    return columns;
  }
  const auto is_gap = [](char c) { return contains("\t,;|\"", std::string_view(&c, 1)); };
  std::ranges::replace_if(text, is_gap, ' ');
  for (const std::string_view word : split(text, ' ')) {
    if (!word.empty()) columns.emplace_back(word);
  }
  return columns;
}

Position read_columns(const Numbered& line, std::optional<int> size, const LineReader& lines) {
  const std::vector<std::string> words = columns_in(line, lines);
  const int n = static_cast<int>(words.size());
  if (n > kMaxSize || size.value_or(n) != n) {
    lines.reject("the line has " + to_string(n) + " columns, but the board's size is " +
                 (size ? to_string(*size) : "at most " + to_string(kMaxSize)));
  }
  Position position{.n = n};
  Mask taken = 0;
  for (int row = 1; row <= n; ++row) {
    const int column =
        number_between(0, n, words[row - 1], "a queen's column, or 0 for none,", lines, line.line);
    if (column == 0) continue;
    position.queens.emplace_back(row, column);
    taken |= bit(column - 1);
  }
  if (const std::string attack = attack_among(position.queens); !attack.empty()) {
    lines.reject("as the column of each row's queen, it has queens at " + attack +
                 " that attack each other; for squares use --queen or --block, and give a grid as "
                 "many rows as columns");
  }
  if (n > 3 && std::ssize(position.queens) == n - 1 && taken == first_bits(n - 1)) {
    lines.reject(
        "it may be a solution that counts from 0, or have an open row; add 1 to each number for "
        "the first, or draw a grid of . and Q for the second");
  }
  return position;
}

void check_square(const Grid& grid, int n, const LineReader& lines) {
  for (int row = 1; const auto& [marks, line] : grid) {
    if (marks.size() > kMaxSize)
      lines.reject("the row has more than " + to_string(kMaxSize) + " squares", line);
    if (std::ssize(marks) != n) {
      lines.reject("the row has " + to_string(marks.size()) + " squares, but the board's size is " +
                       to_string(n),
                   line);
    }
    if (row > n)
      lines.reject("a board of size " + to_string(n) + " has no row " + to_string(row), line);
    ++row;
  }
  if (std::ssize(grid) < n)
    lines.reject("the grid ends after " + to_string(grid.size()) + " of its " + to_string(n) +
                 " rows");
}

bool has_blocked_border(const Grid& grid) {
  const auto has_blocked_ends = [](const Numbered& row) {
    return is_of(std::string{row.text.front(), row.text.back()}, kBlockMarks);
  };
  return grid.size() > 2 && is_of(grid.front().text + grid.back().text, kBlockMarks) &&
         std::ranges::all_of(grid, has_blocked_ends);
}

Position read_grid(const Grid& grid, std::optional<int> size, const LineReader& lines) {
  if (grid.empty() && !size) lines.reject("it has no squares; " + std::string(kForms));
  const int n = size ? *size : static_cast<int>(grid.front().text.size());
  check_square(grid, n, lines);
  if (!size && has_blocked_border(grid)) {
    lines.reject("it may be of size " + to_string(n - 2) + " in a frame, or of size " +
                     to_string(n) + "; remove the frame, or put " + to_string(n) +
                     " above the grid",
                 grid.front().line);
  }
  Position position{.n = n};
  std::vector<std::pair<int, int>> ones;
  for (int row = 1; row <= n; ++row) {
    for (int column = 1; column <= n; ++column) {
      const char mark = grid[row - 1].text[column - 1];
      if (mark == 'q' || mark == '1') position.queens.emplace_back(row, column);
      if (contains(kBlockMarks, {&mark, 1})) position.blocks.emplace_back(row, column);
      if (mark == '1') ones.emplace_back(row, column);
    }
  }
  if (!attack_among(ones).empty()) {
    lines.reject(
        "its 1s attack each other, so they may mean free or blocked squares, and not queens; write "
        ". for free, * for blocked and Q for a queen",
        grid.front().line);
  }
  const bool has_a_block_for_each_row = position.queens.empty() && std::ssize(position.blocks) == n;
  if (n > 3 && has_a_block_for_each_row && attack_among(position.blocks).empty()) {
    lines.reject(
        "its marks form a solution, so they may be queens or blocked squares; write Q for a queen, "
        "or give blocked squares by --block or CSPLib's letting blocks",
        grid.front().line);
  }
  return position;
}

/// Removes a first line that states the size. A number as long as the next line may be a row of 0s
/// and 1s instead.
std::optional<int> take_size(std::vector<Numbered>& text, const LineReader& lines) {
  const std::string top(trimmed(text.front().text, ",;\" \t"));
  bool may_be_row = false;
  if (text.size() == 1) {
    may_be_row = top == "1" || !sheet_cells(text.front().text).empty();
  } else {
    const bool is_as_long = top.size() > 1 && top.size() == trimmed(text[1].text).size();
    may_be_row = top == "1" ? text.size() > 2 : is_of(top, "01") && is_as_long;
  }
  if (!is_digits(top) || may_be_row) return std::nullopt;
  const int size = number_between(0, kMaxSize, top, "the size", lines, text.front().line);
  text.erase(text.begin());
  return size;
}

/// Returns the grid of a spreadsheet, with a blank for each empty cell. Returns nothing unless some
/// cell is empty, and every other is one mark.
std::optional<Grid> as_sheet(const std::vector<Numbered>& text) {
  Grid grid;
  bool has_empty_cell = false;
  for (const auto& [written, line] : text) {
    const std::vector<std::string_view> cells = sheet_cells(written);
    if (cells.empty()) return std::nullopt;
    std::string& marks = grid.emplace_back(Numbered{"", line}).text;
    for (const std::string_view cell : cells) {
      const auto drawn = drawn_rows(cell, kSquareMarks, /*digits_name=*/false);
      const bool is_one_mark = drawn && drawn->size() == 1 && drawn->front().size() == 1;
      if (!cell.empty() && (!is_one_mark || cell.find_first_of("[]") != std::string_view::npos))
        return std::nullopt;
      marks += cell.empty() ? " " : drawn.value().front();
      has_empty_cell = has_empty_cell || cell.empty();
    }
  }
  return has_empty_cell ? std::optional(grid) : std::nullopt;
}

bool is_square(const Grid& grid) {
  return std::ranges::all_of(grid,
                             [&](const Numbered& row) { return row.text.size() == grid.size(); });
}

/// An empty cell is a free square. But if the sheet marks its free squares, the empty cells round
/// them may only be a margin.
Grid squares_of_sheet(const Grid& sheet, std::optional<int> size, const LineReader& lines) {
  Grid inner;
  bool marks_free_squares = false;
  bool has_gap = false;
  for (const auto& [marks, line] : sheet) {
    const std::string_view filled = trimmed(marks);
    if (!filled.empty()) inner.push_back({std::string(filled), line});
    marks_free_squares = marks_free_squares || marks.find_first_of(kFreeMarks) != std::string::npos;
    has_gap = has_gap || contains(filled, " ");
  }
  if (!marks_free_squares || has_gap || !is_square(inner) || size == std::ssize(sheet))
    return sheet;
  if (!is_square(sheet) || size) return inner;
  lines.reject("it may be of size " + to_string(inner.size()) + " or " + to_string(sheet.size()) +
                   "; put the size above the grid",
               sheet.front().line);
}

[[noreturn]] void refuse_character(const Numbered& line, const LineReader& lines) {
  const std::string known = std::string(kSquareMarks) + " \t,;|[]\"'";
  const std::string& text = line.text;
  const std::size_t at = std::min(lowercase(text).find_first_not_of(known), text.size());
  std::size_t end = at + 1;
  while (end < text.size() && continues_character(text[end])) ++end;
  lines.reject("unknown character " + in_quotes(text.substr(at, end - at)) +
                   "; a square is . _ - or 0 (free), Q or 1 (a queen), or * # or X (blocked); " +
                   std::string(kForms),
               line.line);
}

Grid drawn_grid(const std::vector<Numbered>& text, const LineReader& lines) {
  const auto is_second_row = [](const Numbered& line) {
    return trimmed(line.text).starts_with('2');
  };
  const bool digits_name_rows = text.size() > 2 && std::ranges::any_of(text, is_second_row);
  Grid grid;
  for (const Numbered& line : text) {
    if (text.size() > 3 && is_ruler(line.text)) continue;
    const auto rows = drawn_rows(line.text, kSquareMarks, digits_name_rows);
    if (!rows) refuse_character(line, lines);
    for (const std::string& row : *rows) grid.push_back({row, line.line});
  }
  return grid;
}

bool is_line_of_columns(const std::vector<Numbered>& text) {
  if (text.size() != 1 || !has_digit(text[0].text) || has_letter(text[0].text)) return false;
  const auto rows = drawn_rows(text[0].text, kSquareMarks, /*digits_name=*/false);
  return !rows || (rows->size() == 1 && rows->front().size() > 1);
}

}  // namespace

Position read_drawing(std::string_view first, LineReader& lines) {
  std::vector<Numbered> text;
  for (std::optional<std::string_view> line = first; line; line = lines.next_text())
    text.push_back({std::string(trimmed(*line, " ")), lines.number()});
  const std::optional<int> size = take_size(text, lines);

  // An indented array has one value on each line.
  if (text.size() > 1 && trimmed(text.front().text) == "[") {
    std::string joined;
    for (const Numbered& line : text) joined += std::string(trimmed(line.text)) + " ";
    text = {{joined, text.front().line}};
  }
  if (is_line_of_columns(text)) return read_columns(text.front(), size, lines);
  if (const auto sheet = as_sheet(text))
    return read_grid(squares_of_sheet(*sheet, size, lines), size, lines);
  return read_grid(drawn_grid(text, lines), size, lines);
}

}  // namespace nqueens::board_files

// The third step in reading a table: which lines are titles, headers, labels and rows.
#include <fmt/format.h>

#include <algorithm>

#include "apps/readers/forms.hpp"
#include "apps/readers/layout.hpp"

namespace nqueens::app::readers {
namespace {

/// Returns the layout that a line starts, if it is a header. Of two lines that could be, the lower
/// one is.
std::optional<Layout> header_at(TextLines& lines, std::size_t ahead) {
  const auto candidate = [&](std::size_t at) -> std::optional<Layout> {
    if (lines.peek(at + 1) == nullptr) return std::nullopt;
    return Layout::under_header(*lines.peek(at), *lines.peek(at + 1));
  };
  std::optional<Layout> layout = candidate(ahead);
  if (layout && !layout->is_sideways() && candidate(ahead + 1)) return std::nullopt;
  return layout;
}

bool starts_like_a_row(const TextLine& line) {
  const Cells cells = cells_of(line.text, separator_of(line.text));
  return cells.size() > 1 && board_size(value_in(cells[0])) && has_number(cells[1]) &&
         !has_word(cells[1]);
}

/// The lines above the first header are its title, whatever they hold, unless one is plainly a row.
void skip_title(TextLines& lines, Terms& terms) {
  constexpr std::size_t kLongestTitle = 30;
  std::size_t length = 0;
  for (; !header_at(lines, length); ++length) {
    const TextLine* const line = lines.peek(length);
    if (line == nullptr || length == kLongestTitle || starts_like_a_row(*line)) return;
  }
  for (; length > 0; --length) {
    const TextLine title = lines.take().value();
    if (has_number(title.text)) terms.note(fmt::format("line {} is read as a title", title.number));
  }
}

/// Programs that write for plotting put their header in a comment.
std::optional<Layout> header_in_comment(const TextLine& row) {
  if (has_number(row.comment_above)) return std::nullopt;
  auto layout = Layout::under_header({{row.number, row.comment_above}, "", false}, row);
  if (!layout) return std::nullopt;
  const bool names_size = std::ranges::count(layout->names(), Meaning::kSize, meaning_of) > 0;
  const std::size_t cells = cells_of(without_comment(row.text), separator_of(row.text)).size();
  return names_size && cells == layout->names().size() ? layout : std::nullopt;
}

void refuse_solutions(const Cells& cells, std::size_t line, const Wanted& wanted) {
  std::vector<int> columns;
  for (const std::string& cell : cells) columns.push_back(board_size(cell).value_or(-1));
  if (columns.size() < 4 || !wanted.column.empty() || !is_permutation(columns)) return;
  throw Refusal{line, "it looks like a solution, and not a count; use --solutions", true};
}

/// A quick test that spares most rows of a long table the search for a header.
bool is_surely_a_row(const TextLine& line, const Layout& layout) {
  if (!has_word(line.text)) return true;
  if (line.is_underlined) return false;
  const Cells cells = cells_of(line.text, layout.separator());
  const auto is_size = [](Text cell) { return board_size(cell).has_value(); };
  if (is_size(cells.front())) return true;
  return std::ranges::any_of(cells, is_size) && meaning_of(cells.front()) != Meaning::kSize;
}

/// Reads the rows up to the next header. A line with no number is a label.
template <class Take>
void for_each_row(TextLines& lines, const Layout& layout, const Take& take) {
  while (lines.peek() != nullptr) {
    const TextLine& line = *lines.peek();
    if (!is_surely_a_row(line, layout) && header_at(lines, 0)) return;
    if (has_number(line.text)) take(Row{line.number, layout.cells(line)});
    lines.take();
  }
}

void read_upright(TextLines& lines, const Layout& layout, std::size_t line, Terms& terms) {
  Table table(layout.names(), line, terms);
  for_each_row(lines, layout, [&](Row row) { table.add(std::move(row)); });
  table.finish();
}

void read_sideways(TextLines& lines, const Layout& layout, std::size_t line, Terms& terms) {
  constexpr std::size_t kMostRows = 64;
  const Cells& top = layout.names();
  Table table({top.front()}, line, terms);
  std::vector<Row> turned;
  for (std::size_t i = 1; i < top.size(); ++i) turned.push_back({line, {top[i]}});
  for_each_row(lines, layout, [&](Row row) {
    if (table.names.size() == kMostRows)
      throw Refusal{row.line, "a sideways table has at most 64 rows"};
    row.cells.resize(top.size());
    table.names.push_back(row.cells.front());
    for (std::size_t i = 1; i < top.size(); ++i) turned[i - 1].cells.push_back(row.cells[i]);
  });
  for (Row& row : turned) {
    if (std::ranges::any_of(row.cells, has_digit)) table.add(std::move(row));
  }
  table.finish();
}

}  // namespace

void read_text(TextLines& lines, Terms& terms) {
  skip_title(lines, terms);
  while (const TextLine* const line = lines.peek()) {
    const std::size_t number = line->number;
    if (const auto layout = header_at(lines, 0)) {
      lines.take();
      const auto read = layout->is_sideways() ? read_sideways : read_upright;
      read(lines, *layout, number, terms);
    } else if (!has_number(line->text)) {
      lines.take();
    } else if (const auto named = header_in_comment(*line)) {
      read_upright(lines, *named, number, terms);
    } else if (const auto bare = Layout::of_bare_row(*line)) {
      refuse_solutions(bare->cells(*line), number, terms.wanted());
      read_upright(lines, *bare, number, terms);
    } else {
      read_log(lines, terms);
    }
  }
}

}  // namespace nqueens::app::readers

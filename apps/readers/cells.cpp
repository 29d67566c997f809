#include "apps/readers/cells.hpp"

#include <algorithm>

#include "apps/readers/lines.hpp"

namespace nqueens::app::readers {
namespace {

/// Returns the place of the quote that closes the one at `opening`, or npos.
std::size_t closing_quote(Text line, std::size_t opening) {
  std::size_t at = line.find('"', opening + 1);
  while (at != Text::npos && line.substr(at).starts_with("\"\"")) at = line.find('"', at + 2);
  return at;
}

/// A quote opens a cell only at the cell's start. Elsewhere it is a mark, as in 3.5" or 2'10".
bool opens_cell(Text line, std::size_t at) {
  if (line[at] != '"') return false;
  const std::size_t before = line.substr(0, at).find_last_not_of(' ');
  return before == Text::npos || contains(kSeparators, line.substr(before, 1));
}

/// Returns the place of the next separator that is outside quotes, or npos.
std::size_t find_separator(Text line, char separator, std::size_t from) {
  for (std::size_t at = from; at < line.size(); ++at) {
    if (line[at] == separator) return at;
    if (opens_cell(line, at)) at = std::min(closing_quote(line, at), line.size());
  }
  return Text::npos;
}

std::string unquoted(Text cell) {
  cell = trimmed(cell, " \t");
  if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') return std::string(cell);
  return replaced(std::string(cell.substr(1, cell.size() - 2)), "\"\"", "\"");
}

bool has_comma_between_cells(Text row) {
  if (!contains(trimmed(row), " ")) return true;
  auto commas = std::ranges::count(row, ',');
  for (const Text number : numbers_in(row)) commas -= std::ranges::count(number, ',');
  return commas > 0;
}

}  // namespace

Cells cells_of(Text line, char separator) {
  Cells cells;
  if (separator == kBlank) {
    for (const Text cell : parted_by_gaps(line, 1)) cells.push_back(unquoted(cell));
    return cells;
  }
  if (separator == '|') {
    line = trimmed(line);
    if (line.starts_with('|')) line.remove_prefix(1);
    if (line.ends_with('|')) line.remove_suffix(1);
  }
  for (std::size_t start = 0;;) {
    const std::size_t end = find_separator(line, separator, start);
    cells.push_back(unquoted(line.substr(start, end - start)));
    if (end == Text::npos) return cells;
    start = end + 1;
  }
}

std::vector<Text> parted_by_gaps(Text line, std::size_t least_blanks) {
  line = trimmed(line, " \t");
  std::vector<Text> cells;
  std::size_t start = 0;
  char closer = 0;  // of the quote or the bracket that is open
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    if (closer != 0) {
      if (c == closer) closer = 0;
    } else if (const std::size_t kind = Text("([\"").find(c); kind != Text::npos) {
      closer = Text(")]\"")[kind];
    } else if (c == ' ' || c == '\t') {
      const std::size_t next = line.find_first_not_of(" \t", at);
      const Text gap = line.substr(at, next - at);
      const bool starts_remark = line[next] == '(' || line[next] == '[';
      if ((gap.size() >= least_blanks || contains(gap, "\t")) && !starts_remark) {
        cells.push_back(line.substr(start, at - start));
        start = next;
      }
      at = next - 1;
    }
  }
  cells.push_back(line.substr(start));
  return cells;
}

char separator_of(Text row) {
  row = without_comment(row);
  for (const char mark : kSeparators) {
    if (find_separator(row, mark, 0) == Text::npos) continue;
    if (mark != ',' || has_comma_between_cells(row)) return mark;
  }
  return kBlank;
}

bool ends_in_open_quote(Text line) {
  for (std::size_t at = line.find('"'); at != Text::npos; at = line.find('"', at + 1)) {
    if (!opens_cell(line, at)) continue;
    at = closing_quote(line, at);
    if (at == Text::npos) return true;
  }
  return false;
}

Text value_in(Text cell) {
  cell = trimmed(without_comment(cell));
  if (cell.ends_with(')') || cell.ends_with(']'))
    cell = cell.substr(0, cell.find_first_of("([", 1));
  return trimmed(cell, " \t\v\"'=*_`${}");
}

}  // namespace nqueens::app::readers

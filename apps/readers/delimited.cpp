// Tables with a separator, and logs whose lines differ only in their numbers.
#include "apps/readers/table.hpp"

namespace nqueens::app::readers {
namespace {

using Lines = std::span<const Line>;
constexpr char kBlank = ' ', kWide = '\n';  // one or more blanks; two or more, or tabs

/// Quotes protect a separator; and among blanks, so do brackets, which join the cell before.
Cells cells_of(Text line, char separator) {
  const bool by_blanks = separator == kBlank || separator == kWide;
  if (separator != '\t') line = trimmed(line);
  if (separator == '|' && line.starts_with('|')) line.remove_prefix(1);
  Cells cells(1);
  bool quoted = false, bracketed = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    quoted = quoted != (c == '"');
    bracketed = c == '(' || c == '[' || (bracketed && c != ')' && c != ']');
    const std::size_t next = by_blanks ? line.find_first_not_of(" \t", at) : at + 1;
    const bool is_gap = next > at + (separator == kWide && c != '\t' ? 1 : 0) && !bracketed;
    const bool parts =
        by_blanks ? is_gap && line[next] != '(' && line[next] != '[' : c == separator;
    parts && !quoted ? void((cells.emplace_back(), at = next - 1)) : cells.back().push_back(c);
  }
  while (cells.size() > 1 && trimmed(cells.back()).empty()) cells.pop_back();
  return cells;
}

/// The first that most lines with numbers have; or for a tab, all. The comma of 14,200 does not
/// count on a line with blanks.
char separator_of(Lines lines) {
  for (const char mark : Text("|\t&;,")) {
    long votes = 0;
    for (const auto& [number, line] : lines) {
      const std::vector<Number> numbers = numbers_in(line);
      auto marks = std::ranges::count(line, mark);
      for (const Number& one : numbers)
        marks -= contains(line, " ") ? std::ranges::count(one.text, mark) : 0;
      if (line.starts_with('#') || (marks == 0 && numbers.size() < 2)) continue;
      votes += marks > 0 ? 1 : mark == '\t' ? -std::ssize(lines) : -1;
    }
    if (votes > 0) return mark;
  }
  return kBlank;
}

/// Nothing, unless the lines have words, and the same ones. A number with a unit of time keeps it.
std::optional<Table> as_log(Lines lines) {
  Table table;
  std::string form;
  for (const auto& [line, text] : lines) {
    std::string words = text;
    Cells names, &cells = table.rows.emplace_back(Row{line, {}}).cells;
    for (const auto& [number, name, unit] : numbers_in(text)) {
      *std::fill_n(&words[number.data() - text.data()], number.size() - 1, ' ') = '0';
      const bool is_time = is_among(unit, " ns us ms s sec secs seconds milliseconds min h ");
      cells.push_back(std::string(number) + (is_time ? " s" : "")), names.push_back(name);
    }
    std::erase_if(words, [](char c) { return contains(" \t\vs", {&c, 1}); });  // plurals too
    if (form.empty()) form = words, table.names = names;
    if (words != form || cells.size() < 2 || is_of(words, "0,;:|&\"'*()?.")) return {};
  }
  return table;
}

/// Without a header, if that is not one. Among blanks a header must name each cell, and no more.
Table as_table(Text header, Lines lines, char in_header, char in_rows) {
  Table table{.names = cells_of(header, in_header)};
  std::size_t widest = 0;
  for (const Line& line : lines)
    widest = std::max(
        widest,
        table.rows.emplace_back(Row{line.number, cells_of(line.text, in_rows)}).cells.size());
  if (widest == table.names.size() + 1 && header.starts_with(' ') && lines[0].text[0] == '0')
    table.names.insert(table.names.begin(), "");  // a data frame's index
  if (in_rows == '|' && table.names.size() > 1)   // its last columns may have no name
    table.names.resize(
        std::max<long>(std::ssize(table.names), std::ranges::count(header, '|') - 1));
  const bool fits = std::ranges::any_of(table.names, meaning_of) && widest == table.names.size();
  table.has_header = table.names.size() > 1 && (fits || (in_rows != kBlank && in_rows != kWide));
  return table;
}

/// A header that has a word for the size, and then sizes, is the first column of a sideways table.
Table upright(const Table& table, std::size_t header_line) {
  const Cells& top = table.names;
  const auto is_size = [](Text name) { return board_size(name).has_value(); };
  if (meaning_of(top[0]) != kSize || is_size(table.rows[0].cells[0]) ||
      !std::all_of(top.begin() + 1, top.end(), is_size))
    return table;
  Table turned{{top[0]}, {}, true};
  for (std::size_t i = 1; i < top.size(); ++i) turned.rows.push_back({header_line, {top[i]}});
  for (Row row : table.rows) {
    turned.names.push_back(row.cells[0]), row.cells.resize(top.size());
    for (std::size_t i = 1; i < top.size(); ++i) turned.rows[i - 1].cells.push_back(row.cells[i]);
  }
  return turned;
}

/// Lines with numbers are rows. The line above them may be their header.
struct Blocks {
  [[nodiscard]] bool names_size(Text text) const {
    const Cells cells = cells_of(text, separator);
    return cells.size() > 1 && std::ranges::count(cells, kSize, meaning_of) > 0;
  }

  /// It starts a paragraph and is underlined; or it has a word for the size, and starts no log.
  [[nodiscard]] bool is_header(const Line* line) const {
    if (line == &file.lines.back()) return false;
    const bool is_first = line == file.lines.data() || line[-1].number + 1 < line->number;
    const Text text = line->text, next = line[1].text;
    if (is_first && has_letter(text) && contains(next, "-") && is_of(next, "|-: ")) return true;
    if (must_head || !(rows.empty() || is_first) || !names_size(text) || contains(text, "="))
      return false;
    return !(contains(text, ":") && numbers_in(text).size() == 1) && !as_log({line, 2});
  }

  /// Words above the first header or row, with no number that could be a size; or with one, above a
  /// header.
  [[nodiscard]] bool is_title(const Line* line) const {
    if (!tables.empty() || !rows.empty() || !has_letter(line->text) || names_size(header.text))
      return false;
    const std::vector<Number> all = numbers_in(line->text);
    const Text next = line == &file.lines.back() ? Text() : line[1].text;
    const auto is_size = [](const Number& one) { return board_size(one.text).has_value(); };
    return std::ranges::none_of(all, is_size) ||
           (all.size() == 1 && names_size(next) && !has_digit(next));
  }

  void take(const Line& line) {
    const Text text = trimmed(line.text);
    if (text.starts_with('#')) {
      if (rows.empty() && !must_head && names_size(text.substr(1))) header.text = text.substr(1);
    } else if (const bool title = is_title(&line); has_digit(text) && !title && !is_header(&line)) {
      rows.push_back(line);
    } else if (has_letter(text) || has_digit(text)) {
      end_block();
      header = line, must_head = !title && !numbers_in(text).empty();
    }
  }

  void end_block() {
    Table table = as_table(header.text, rows, separator, separator);
    for (const Text ways : {"\n ", "\n\n"}) {  // blanks, or runs of tabs, may line the columns up
      const Table aligned = as_table(header.text, rows, ways[0], ways[1]);
      const bool is_tabbed = separator == '\t' && ways[1] == kWide;
      if (aligned.has_header ? separator == kBlank || is_tabbed : is_tabbed && !table.has_header)
        table = aligned;
    }
    if (must_head && (rows.empty() || !table.has_header))
      file.reject_stray(header.number, "it is neither a row nor the header of the next");
    if (rows.empty()) return;
    if (!table.has_header) table.names = tables.empty() ? Cells() : tables.back().names;
    if (!table.has_header) table = as_log(rows).value_or(table);
    for (const auto& [line, cells] : table.rows) {
      if (cells.size() < 2 && (table.names.empty() || !board_size(cells[0])))
        file.reject_stray(line, "it is no row of a table");
      if (!table.names.empty() && cells.size() > table.names.size())
        file.reject_stray(line, "it has more cells than its header; 14,200 needs quotes");
    }
    tables.push_back(table.has_header ? upright(table, header.number) : table);
    rows.clear(), header = {}, must_head = false;
  }

  const File& file;
  char separator = separator_of(file.lines);
  Line header{};
  bool must_head = false;  ///< it has numbers, so it cannot be passed over
  std::vector<Line> rows{};
  Tables tables{};
};

}  // namespace

Tables from_text(const File& file) {
  Blocks blocks{file};
  for (const Line& line : file.lines) blocks.take(line);
  return blocks.end_block(), blocks.tables;
}

}  // namespace nqueens::app::readers

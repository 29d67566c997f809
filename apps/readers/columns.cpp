// Finds a table's sizes and counts, by the names of its columns and the form of their cells.
#include "apps/readers/table.hpp"

namespace nqueens::app::readers {
namespace {

struct Column {
  /// Without quotes, emphasis, or a remark in brackets.
  [[nodiscard]] Text in(const Row& row) const {
    Text text = place < row.cells.size() ? trimmed(row.cells[place]) : "";
    if (text.ends_with(')') || text.ends_with(']'))
      text = text.substr(0, text.find_first_of("([", 1));
    return trimmed(text, " \t\v\"'=*_`${}");
  }

  std::size_t place;
  std::string name, shown;
  Meaning meaning;
  bool has_size = false, has_whole = false, has_fraction = false;
};
using Columns = std::vector<Column>;

/// The column of sizes comes first; for a list, that is one more, and is empty.
Columns columns_of(const File& file, const Table& table) {
  std::size_t width = table.names.size();
  for (const Row& row : table.rows) width = std::max(width, row.cells.size());
  if (width > 64) file.input.reject("a table has at most 64 columns", table.rows[0].line);
  Columns all;
  for (std::size_t i = 0; i < width + (table.is_list ? 1 : 0); ++i) {
    const Text name = i < table.names.size() ? trimmed(table.names[i], " \t\"*_`$:") : "";
    Column column{i, lowercase(name), name.empty() ? std::to_string(i + 1) : in_quotes(name),
                  i == width ? kSize : meaning_of(name)};
    for (const Row& row : table.rows) {
      const Text cell = column.in(row);
      column.has_size = column.has_size || (column.meaning != kCount && board_size(cell));
      const bool is_whole = whole_number(cell).has_value();
      column.has_whole |= is_whole;
      column.has_fraction |= !is_whole && contains(cell, ".") && is_of(cell, "0123456789.");
    }
    all.push_back(column);
  }
  auto size = std::ranges::find(all, kSize, &Column::meaning);
  if (size == all.end()) size = std::ranges::max_element(all, {}, &Column::has_size);
  std::rotate(all.begin(), size, size + 1);
  return all;
}

/// The columns that --column names; or else those that are named as counts.
Columns named(const Wanted& wanted, const Columns& all) {
  Columns first, second;
  const std::string told = lowercase(wanted.column);
  for (const Column& one : std::span(all).subspan(1)) {
    const bool has_classes = wanted.unique && one.meaning == kClasses && one.has_whole;
    if (told.empty() ? has_classes : one.name == told) first.push_back(one);
    if (told.empty() ? one.meaning == kCount : std::to_string(one.place + 1) == told)
      second.push_back(one);
  }
  return first.empty() ? second : first;
}

Column count_column(const File& file, const Table& table, const Columns& all) {
  const std::size_t line = table.rows[0].line;
  Columns found = named(file.wanted, all);
  const bool is_told = !file.wanted.column.empty(), has_name = !found.empty();
  for (auto one = all.begin() + 1; one != all.end() && !is_told; ++one) {
    const bool is_whole = all.size() == 2 || (one->has_whole && !one->has_fraction);
    if (one->meaning == kLikeCount ? !has_name || one->has_whole
                                   : !has_name && is_whole && one->meaning != kClasses)
      found.push_back(*one);
  }
  if (found.size() == 1) return found[0];
  if (found.empty() && !is_told && std::ranges::count(all, kClasses, &Column::meaning) > 0)
    file.input.reject("it holds counts of classes; add --unique", line);
  if (found.empty() && !is_told) file.reject_stray(line, "no column has whole numbers");
  Cells choices;
  for (const Column& one : found.empty() ? all : found) choices.push_back(one.shown);
  const Text other = table.names.empty() ? "; or if these are solutions, use --solutions" : "";
  file.input.reject(fmt::format("the count may be in column {}; name one with --column{}",
                                fmt::join(choices, " or "), other),
                    line);
}

std::vector<int> sizes_of_list(const File& file, const Table& list, const Column& count) {
  const std::vector<Row>& rows = list.rows;
  if (!list.start && file.wanted.sizes.size() == rows.size()) return file.wanted.sizes;
  const Text second = rows.size() > 1 && count.in(rows[0]) == "1" ? count.in(rows[1]) : "";
  if (!list.start && second != "1" && second != "0")
    file.input.reject("the list does not say where it starts; name as many sizes", rows[0].line);
  std::vector<int> sizes{list.start.value_or(second == "1" ? 0 : 1)};
  while (sizes.size() < rows.size()) sizes.push_back(sizes.back() + 1);
  if (sizes.back() > 99) file.input.reject("a list ends by n=99", rows.back().line);
  return sizes;
}

/// Why the row has no count that can be used, if it has none. This program's own tables say what
/// else a count may be of.
std::string fault_of(const Row& row, const Columns& all, Text count, bool unique) {
  for (const Column& one : all) {
    if (is_among(one.name, " prefix squares turn ") && !one.in(row).empty())
      return "these are counts of prefixes, a board or a symmetry, and not totals";
    if (one.name == "unique" && lowercase(one.in(row)) == (unique ? "false" : "true"))
      return unique ? "it is a total; leave out --unique" : "it counts classes; add --unique";
  }
  if (count == "?" || whole_number(count)) return "";
  const std::string shown = in_quotes(count);
  if (contains(lowercase(count), "e+")) return shown + " has been rounded; save the column as text";
  if (count.ends_with(".000")) return shown + " may have a thousands separator; write digits alone";
  return shown + (is_digits(count) ? " does not fit in 128 bits" : " is not a whole number or ?");
}

void read_table(const File& file, const Table& table, Reading& reading) {
  const Columns all = columns_of(file, table);
  std::vector<int> sizes;
  for (const Row& row : table.rows) {
    sizes.push_back(table.is_list ? 0 : board_size(all[0].in(row)).value_or(-1));
    if (sizes.back() < 0)
      file.reject_stray(row.line, in_quotes(all[0].in(row)) + " is not a board size");
  }
  const Column count = count_column(file, table, all);
  if (table.is_list) sizes = sizes_of_list(file, table, count);
  if (table.is_list) reading.notes.push_back(fmt::format("the list starts at n={}", sizes[0]));
  for (auto n = sizes.begin(); const Row& row : table.rows) {
    std::string fault = fault_of(row, all, count.in(row), file.wanted.unique);
    const Term term{whole_number(count.in(row)), row.line, "column " + count.shown};
    const auto& [size, first] = *reading.terms.emplace(*n++, term).first;
    if (fault.empty() && first.value != term.value)
      fault = fmt::format("n={} has another value on line {}; keep one", size, first.line);
    if (!fault.empty()) file.input.reject(fault, row.line);
  }
}

}  // namespace

Reading terms_in(const File& file, const Tables& tables) {
  const auto is_named = [&](const Table& one) {
    return !named(file.wanted, columns_of(file, one)).empty();
  };
  if (tables.empty() || tables[0].rows.empty()) file.input.reject("it has no term");
  const bool some_is_named = std::ranges::any_of(tables, is_named);
  Reading reading;
  if (!file.wanted.pattern.empty())
    reading.notes = {fmt::format("{} row(s) matched", tables[0].rows.size())};
  for (const Table& table : tables) {
    const std::size_t line = table.rows[0].line;
    const bool is_other = some_is_named && !is_named(table);
    if (is_other && !table.has_header) file.reject_stray(line, "it is no row of the table");
    if (is_other) reading.notes.push_back(fmt::format("line {}'s table is passed over", line));
    if (!is_other) read_table(file, table, reading);
  }
  return reading;
}

}  // namespace nqueens::app::readers

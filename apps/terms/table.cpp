#include "apps/terms/table.hpp"

#include <algorithm>

#include "apps/terms/numbers.hpp"
#include "apps/text/strings.hpp"

namespace nqueens::app::terms {
namespace {

void drop_trailing_blanks(std::vector<std::string>& cells) {
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
}

bool is_size(std::string_view cell) { return is_numeric(bare_size(cell)); }

/// A line that starts with a number and yet is no data: "8 queens and more", a date, a year.
bool is_title(const std::vector<std::string>& cells) {
  if (cells.size() > 1 && !has_digit(cells[1]) && !is_open(cells[1])) return true;
  return cells[0].size() >= 4 && cells[0].starts_with("20") &&
         (cells[0].size() == 4 || cells[0][4] == '-');
}

/// A cell after the first two that could not be a count, such as a time or a remark.
bool is_extra(const std::string& cell) {
  if (!is_numeric(cell)) return true;
  const std::size_t point = cell.find_first_of(".,");
  return point != std::string::npos && point == cell.find_last_of(".,") &&
         (cell.size() - point != 4 || cell[0] == '0');
}

}  // namespace

std::vector<std::string> list_items(std::string_view line) {
  std::string text(line.substr(0, std::min(line.find("..."), line.find("\u2026"))));
  std::erase_if(text, [](char c) { return contains("[]{}", {&c, 1}); });
  if (trimmed(text).starts_with('(') && trimmed(text).ends_with(')')) {
    std::erase_if(text, [](char c) { return c == '(' || c == ')'; });
  }
  // In "724, 2,680, 14,200" only a comma before a space separates terms.
  if (contains(trimmed(text), ", ") && !contains(text, "\"") && !contains(text, ";") &&
      !contains(text, "\t")) {
    for (std::size_t at = 0; (at = text.find(',', at)) != std::string::npos; ++at) {
      const std::string_view group = std::string_view(text).substr(at + 1, 4);
      if (std::min(group.find_first_not_of(kDigits), group.size()) != 3) text[at] = ';';
    }
  }
  std::vector<std::string> items = split_cells(text).text;
  drop_trailing_blanks(items);
  items.erase(items.begin(),
              std::ranges::find_if(items, [](const std::string& item) { return !item.empty(); }));
  if (!items.empty() && items.back().ends_with('.')) items.back().pop_back();
  return items;
}

void TableReader::read(std::string_view text, std::size_t line) {
  constexpr std::size_t kMostRows = 1'000'000;
  if (++rows_read_ > kMostRows) collector_.fail(line, "too many rows for a table of counts");
  if (take_header(text)) return;
  if (columns_) return read_named(*columns_, text, line);
  std::vector<std::string> cells = list_items(text);
  if (cells.empty()) return;
  if (!is_size(cells[0]) && cells[0] != "?") {
    if (in_data_) pass_over(cells[0], cells, line);
    return;
  }
  if (!in_data_ && is_title(cells)) return collector_.skip(line, "it looks like a title");
  in_data_ = true;
  if ((cells_held_ += cells.size()) > std::size_t{4} * kMostTerms) {
    collector_.fail(line, "too many numbers for a table of counts");
  }
  rows_.push_back({std::move(cells), line});
}

bool TableReader::take_header(std::string_view text) {
  Cells cells = split_cells(text);
  if (std::ranges::any_of(cells.text, is_size)) return false;
  const auto columns = Columns::from_names(cells.text);
  // Blanks also part the words of a title, or of one name; such a line must be short to be a
  // header.
  const auto is_prose = [](const std::string& word) {
    return word == "of" || word == "for" || word == "the" || word == "by";
  };
  if (!columns || (cells.separator == ' ' && std::ranges::any_of(cells.text, is_prose))) {
    return false;
  }
  columns_ = columns;
  header_ = std::move(cells);
  return true;
}

void TableReader::read_named(const Columns& columns, std::string_view text, std::size_t line) {
  std::vector<std::string> cells = split_cells(text, header_.separator).text;
  drop_trailing_blanks(cells);
  const bool by_blanks = header_.separator == ' ';
  if (!in_data_ && (by_blanks ? cells.size() != header_.text.size() : cells.size() < 2) &&
      has_digit(text)) {
    const std::vector<std::string> items = list_items(text);
    if (!items.empty() && is_size(items[0]) && (by_blanks || items.size() > 1)) {
      columns_.reset();  // what looked like a header was a title
      return read(text, line);
    }
  }
  if (!is_size(columns.size_in(cells))) return pass_over(columns.size_in(cells), cells, line);
  in_data_ = true;
  if (cells.size() > header_.text.size()) {
    collector_.fail(
        line,
        "more cells than the header has names; put numbers with thousands separators in quotes");
  }
  columns.read(cells, line, collector_);
}

// A row with a word for its size is a remark or a sum. One with a broken size may hide a term.
void TableReader::pass_over(std::string_view size, const std::vector<std::string>& cells,
                            std::size_t line) {
  if (std::ranges::none_of(cells, has_digit)) return;
  const bool broken = is_open(size) || size.starts_with('#') || has_digit(size);
  if (broken && std::ranges::any_of(cells, is_numeric)) {
    collector_.fail(line, in_quotes(size) + " is not a board size");
  }
  collector_.skip(line, "it has no board size");
}

bool TableReader::rows_are_pairs() const {
  const auto is_pair = [](const Row& row) {
    return std::all_of(row.cells.begin() + std::min<std::ptrdiff_t>(2, std::ssize(row.cells)),
                       row.cells.end(), is_extra);
  };
  const auto lone =
      std::ranges::count_if(rows_, [](const Row& row) { return row.cells.size() == 1; });
  if (2 * lone > std::ssize(rows_)) return false;
  if (std::ranges::all_of(rows_, is_pair)) return true;

  // Rows that count up in their first cell are a table all the same, with an unclear count column.
  std::ptrdiff_t counting_up = 0;
  for (std::size_t i = 1; i < rows_.size(); ++i) {
    const std::string &before = rows_[i - 1].cells[0], &first = rows_[i].cells[0];
    if (is_digits(before) && before.size() < 4 && first == std::to_string(std::stoi(before) + 1)) {
      ++counting_up;
    }
  }
  if (2 * counting_up <= std::ssize(rows_)) return false;
  collector_.fail(std::ranges::find_if_not(rows_, is_pair)->line,
                  "cannot tell which number is the count; add a header such as n,count");
}

void TableReader::finish() {
  if (rows_.empty()) return;
  if (rows_are_pairs()) {
    for (const Row& row : rows_) {
      collector_.add(row.cells[0], row.cells.size() > 1 ? row.cells[1] : "", row.line);
    }
    return;
  }
  std::vector<Term> terms;
  for (const Row& row : rows_) {
    for (const std::string& cell : row.cells) terms.push_back(collector_.term(cell, row.line));
  }
  collector_.add_list(terms, std::nullopt);
}

}  // namespace nqueens::app::terms

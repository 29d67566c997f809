// Tables with a separator, and logs whose lines differ only in their numbers.
#include <span>

#include "apps/readers/table.hpp"

namespace nqueens::app::readers {
namespace {

constexpr char kBlank = ' ', kWideBlank = '\n';  // one or more blanks; two or more

/// Quotes protect a separator; and among blanks, so do brackets, which join the cell before.
Cells cells_of(std::string_view line, char separator) {
  const bool by_blanks = separator == kBlank || separator == kWideBlank;
  if (separator != '\t') line = trimmed(line);
  if (separator == '|' && line.starts_with('|')) line.remove_prefix(1);
  Cells cells(1);
  bool quoted = false, bracketed = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    quoted = quoted != (c == '"');
    bracketed = c == '(' || c == '[' || (bracketed && c != ')' && c != ']');
    const std::size_t next = by_blanks ? line.find_first_not_of(" \t", at) : at + 1;
    const bool is_gap = by_blanks && !bracketed && next > at + (separator == kWideBlank ? 1 : 0) &&
                        line[next] != '(' && line[next] != '[';
    if (quoted || (by_blanks ? !is_gap : c != separator))
      cells.back() += c;
    else
      cells.emplace_back(), at = next - 1;
  }
  while (!cells.empty() && trimmed(cells.back()).empty()) cells.pop_back();
  return cells;
}

/// The first that most lines with numbers have. A comma within 14,200 among blanks does not count.
char separator_of(const File& file) {
  for (const char mark : std::string_view("|\t&;,")) {
    int votes = 0;
    for (const auto& [number, line] : file.lines) {
      if (!has_digit(line) || line.starts_with('#')) continue;
      auto marks = std::ranges::count(line, mark);
      for (const Number& one : numbers_in(contains(trimmed(line), " ") ? line : std::string_view()))
        marks -= std::ranges::count(one.text, mark);
      votes += marks > 0 ? 1 : mark == '\t' && numbers_in(line).size() > 1 ? -1000 : -1;
    }
    if (votes >= 0 && std::ranges::any_of(file.lines, [&](const Line& line) {
          return cells_of(line.text, mark).size() > 1;
        }))
      return mark;
  }
  return kBlank;
}

/// Nothing, unless the lines have words, and the same ones. A number with a unit of time keeps it.
std::optional<Table> as_log(std::span<const Line> lines) {
  Table table;
  std::string form;
  for (const Line& line : lines) {
    std::string words = line.text;
    Cells names, &cells = table.rows.emplace_back(Row{line.number, {}}).cells;
    for (const Number& number : numbers_in(line.text)) {
      std::fill_n(words.begin() + (number.text.data() - line.text.data()), number.text.size(), ' ');
      words[number.text.data() - line.text.data()] = '0';
      const bool is_time =
          is_among(number.unit, " ns us ms s sec secs seconds milliseconds min h ");
      cells.push_back(std::string(number.text) + (is_time ? " s" : "")),
          names.push_back(number.name);
    }
    std::erase_if(words, [](char c) { return contains(" \t\vs", {&c, 1}); });  // plurals too
    if (form.empty()) form = words, table.names = names;
    if (words != form || cells.size() < 2 ||
        !(has_letter(words) || contains(words, "=") || contains(words, ">")))
      return {};
  }
  return table;
}

/// Nothing, if the header has no name for some cell. Among blanks it must have no name to spare.
std::optional<Table> as_table(std::string_view header, std::span<const Line> lines, char in_header,
                              char in_rows) {
  Table table{.names = cells_of(header, in_header)};
  std::size_t widest = 0;
  for (const Line& line : lines) {
    table.rows.push_back({line.number, cells_of(line.text, in_rows)});
    widest = std::max(widest, table.rows.back().cells.size());
  }
  Table packed = table;  // runs of tabs may only line the columns up
  std::erase(packed.names, "");
  const auto packs = [&](Row& row) {
    return std::erase(row.cells, ""), header.empty() || row.cells.size() == packed.names.size();
  };
  if (in_rows == '\t' && std::ranges::all_of(packed.rows, packs)) return packed;
  if (in_rows == '|' && !header.empty())
    table.names.resize(
        std::max<std::size_t>(table.names.size(), std::ranges::count(header, '|') - 1));
  const bool by_blanks = in_rows == kBlank || in_rows == kWideBlank;
  const bool is_known =
      std::ranges::count(table.names, kOther, meaning_of) < std::ssize(table.names);
  const bool fits =
      table.names.size() > 1 && (!by_blanks || (is_known && widest == table.names.size()));
  return fits || header.empty() ? std::optional(table) : std::nullopt;
}

/// A header that has a word for the size, and then sizes, is the first column of a sideways table.
Table upright(const Table& table, std::size_t header_line) {
  const Cells& top = table.names;
  if (top.size() < 2 || meaning_of(top[0]) != kSize ||
      has_digit(table.rows[0].cells.at(0).substr(0, 2)) ||
      !std::all_of(top.begin() + 1, top.end(),
                   [](const std::string& name) { return board_size(trimmed(name, " *\"")); }))
    return table;
  Table turned{{top[0]}};
  for (std::size_t i = 1; i < top.size(); ++i) turned.rows.push_back({header_line, {top[i]}});
  for (Row row : table.rows) {
    turned.names.push_back(row.cells.at(0));
    turned.rows.resize(std::max(turned.rows.size(), row.cells.size() - 1), {row.line, {""}});
    row.cells.resize(turned.rows.size() + 1);
    for (std::size_t i = 1; i < row.cells.size(); ++i)
      turned.rows[i - 1].cells.push_back(row.cells[i]);
  }
  return turned;
}

class Blocks {
 public:
  explicit Blocks(const File& file) : file_(file), separator_(separator_of(file)) {}

  /// Lines with numbers are rows. The line above them may be their header.
  Tables tables() {
    for (auto line = file_.lines.begin(); line != file_.lines.end(); ++line) {
      const std::string_view text = trimmed(line->text);
      if (text.starts_with('#')) {
        if (rows_.empty() && !must_head_ && names_size(text.substr(1)))
          header_ = {0, std::string(text.substr(1))};
      } else if (has_digit(text) && !is_title(line) && !is_header(line)) {
        rows_.push_back(*line);
      } else if (has_letter(text) || has_digit(text)) {
        end_block();
        header_ = *line, must_head_ = !is_title(line) && !numbers_in(text).empty();
      }
    }
    end_block();
    return tables_;
  }

 private:
  using At = std::vector<Line>::const_iterator;

  [[nodiscard]] bool names_size(std::string_view text) const {
    const Cells cells = cells_of(text, separator_);
    return cells.size() > 1 && std::ranges::count(cells, kSize, meaning_of) > 0;
  }

  /// It starts a paragraph and is underlined; or it has a word for the size, and starts no log.
  [[nodiscard]] bool is_header(At line) const {
    if (line + 1 == file_.lines.end()) return false;
    const bool is_first = line == file_.lines.begin() || line[-1].number + 1 < line->number;
    const bool is_underlined = contains(line[1].text, "-") && is_of(line[1].text, "|-: ");
    if (is_first && is_underlined && has_letter(line->text)) return true;
    return (rows_.empty() || is_first) && !must_head_ && names_size(line->text) &&
           !contains(line->text, ": ") && !contains(line->text, "=") && !as_log({&*line, 2});
  }

  /// Words above the first header or row, with no number that could be a size; or with one, above a
  /// header.
  [[nodiscard]] bool is_title(At line) const {
    if (!tables_.empty() || !rows_.empty() || !has_letter(line->text) ||
        (header_.number != line->number && names_size(header_.text)))
      return false;
    const auto sizes = std::ranges::count_if(
        numbers_in(line->text), [](const Number& one) { return board_size(one.text).has_value(); });
    const At next = std::find_if(line + 1, file_.lines.end(), [](const Line& one) {
      return has_letter(one.text) || has_digit(one.text);
    });
    return sizes == 0 || (numbers_in(line->text).size() == 1 && next != file_.lines.end() &&
                          names_size(next->text) && numbers_in(next->text).empty());
  }

  void end_block() {
    std::optional<Table> table;
    if (!header_.text.empty() && !rows_.empty()) {
      if (separator_ != kBlank) table = as_table(header_.text, rows_, separator_, separator_);
      for (const auto* ways : {"\n\n", "\n ", "  "}) {
        if (!table && separator_ == kBlank) table = as_table(header_.text, rows_, ways[0], ways[1]);
      }
    }
    if (!table && must_head_)
      file_.reject_stray(header_.number, "it is neither a row nor the header of the next");
    if (rows_.empty()) return;
    if (table) table = upright(*table, header_.number);
    if (!table) table = as_log(rows_);
    if (!table) {  // with no header of its own, it goes on from the table above
      table = as_table("", rows_, separator_, separator_);
      if (!tables_.empty()) table->names = tables_.back().names;
    }
    for (const Row& row : table->rows) {
      if (row.cells.size() < 2 && table->names.empty())
        file_.reject_stray(row.line, "it is no row of a table");
      if (!table->names.empty() && row.cells.size() > table->names.size())
        file_.reject_stray(row.line,
                           "it has more cells than its header; a number with commas needs quotes");
    }
    tables_.push_back(*table);
    rows_.clear(), header_ = {}, must_head_ = false;
  }

  const File& file_;
  char separator_;
  Line header_{};
  bool must_head_ = false;  ///< it has numbers, so it cannot be passed over
  std::vector<Line> rows_;
  Tables tables_;
};

}  // namespace

Tables from_text(const File& file) { return Blocks(file).tables(); }

}  // namespace nqueens::app::readers

// A document is text with tables and lists in it. Each line is a comment, a header, a row or prose;
// a header starts a table, and a number is never dropped without a note.
#include "apps/terms/reader.hpp"

#include <algorithm>
#include <utility>

#include "apps/cli/input.hpp"
#include "apps/terms/parts.hpp"

namespace nqueens::app::terms {
namespace {

constexpr std::size_t kMostMebibytes = 1024;
constexpr auto kNowhere = std::string_view::npos;

bool is_whole(const std::string& cell) { return parse_number(cell).value.has_value(); }

/// A row may start with '#' too: as the name of a column, or as a spreadsheet's error value.
bool is_comment(std::string_view text) {
  const std::string_view first = text.substr(0, text.find_first_of(",;"));
  const bool cell =
      first != text && (first == "#" || first == "#N/A" ||
                        (!contains(first, " ") && first.find_first_of("!?") != kNowhere));
  return text.starts_with("//") || text.starts_with("```") || (text.starts_with('#') && !cell);
}

/// "{1, 0, 0, 2}" is a list.
bool opens_object(std::string_view text) {
  if (text.starts_with('[')) text = trimmed(text.substr(1));
  return text.starts_with('{') && !has_digit(trimmed(text.substr(1)).substr(0, 1));
}

/// A number or a size, and other cells like it, with few words before them.
bool looks_like_row(const Row& row) {
  const auto& cells = row.cells;
  const auto numeric = [](const std::string& cell) {
    return has_digit(cell) || cell == "?" || cell.starts_with('#');
  };
  const auto first = std::ranges::find_if(cells, numeric);
  if (std::ranges::none_of(cells,
                           [](const std::string& cell) { return is_whole(cell) || size_in(cell); }))
    return false;
  if (cells.size() == 1 || (cells.size() == 2 && (is_open(cells[0]) || is_open(cells[1]))))
    return true;
  const auto words =
      std::count_if(cells.begin(), first, [](const std::string& cell) { return !cell.empty(); });
  return std::count_if(first, cells.end(), numeric) >= 2 && (words <= 1 || row.separator != ' ');
}

/// The longest stretch of a line that has only numbers and the marks between them.
std::string_view longest_list(std::string_view text) {
  constexpr std::string_view kInList = "0123456789,; ?\v";
  std::string_view best;
  for (std::size_t at = 0; (at = text.find_first_of(kDigits, at)) != kNowhere;) {
    const std::string_view run = text.substr(at, text.find_first_not_of(kInList, at) - at);
    if (run.size() > best.size()) best = run;
    at += run.size();
  }
  return best;
}

/// Its first cell is no size. It names the size, or has only words and a separator that prose
/// lacks.
bool is_header(const Row& row) {
  const auto names_size = [](const std::string& cell) {
    return !has_digit(cell) && meaning_of(cell).role == Role::kSize;
  };
  const auto first =
      std::ranges::find_if(row.cells, [](const std::string& cell) { return !cell.empty(); });
  if (row.cells.end() - first < 2 || has_digit(*first)) return false;
  if (std::ranges::any_of(row.cells, is_whole)) return row.separator == '|' && names_size(*first);
  return std::ranges::any_of(row.cells, names_size) ||
         (row.separator != ' ' && !contains(*first, " ") && !has_digit(first[1]) &&
          !contains(first[1], "--"));
}

void note_row_in(std::string_view comment, std::size_t line, Collector& collector) {
  const Row row = split_row(comment, line);
  if (row.cells.size() > 1 && looks_like_row(row))
    collector.skip(line, "it has a row in a comment");
}

void read_line(const std::string& text, std::size_t line, Table& table, Collector& collector) {
  const char usual = table.header.cells.empty() ? 0 : table.header.separator;
  Row row = split_row(text, line, usual), items = split_row(longest_list(text), line);
  collector.spend(row.cells.size(), line);
  const bool in_table = usual != ' ' && row.separator == usual;
  if (has_digit(std::string_view(text).substr(before_ellipsis(text).size()))) {
    collector.skip(line, "some of its numbers come after an ellipsis");
  }
  if (const std::size_t mark = text.find("# "); mark != kNowhere)
    note_row_in(text.substr(mark + 2), line, collector);
  if (is_header(row)) {
    read_table(std::exchange(table, {std::move(row)}), collector);
  } else if (!in_table && row.separator != '|' && items.cells.size() > 3 &&
             items.separator != ' ' && !row.cells.empty() && !row.cells[0].empty() &&
             !is_whole(row.cells[0])) {
    // A list after a label, or within a sentence.
    const std::size_t end = text.find(longest_list(text)) + longest_list(text).size();
    if (has_digit(text.substr(end))) collector.skip(line, "some of its numbers are in no list");
    read_table(std::exchange(table, {{}, {std::move(items)}}), collector);
  } else if (looks_like_row(row) || (in_table && has_digit(text))) {
    table.rows.push_back(std::move(row));
  } else if (has_digit(text)) {
    collector.skip(line, "it is no row of a table");
  }
}

/// A line, with the further lines of a quoted cell that holds line breaks.
std::string whole_line(std::string_view first, LineReader& lines, Collector& collector) {
  const std::size_t start = lines.number();
  std::string text = normalised(first);
  for (bool open = ends_inside_quotes(text, false); open;) {
    const auto next = text.size() < LineReader::kLongestLine ? lines.next_text() : std::nullopt;
    if (!next) {
      collector.error(start, "a quote is never closed");
      return "";
    }
    if (looks_like_row(split_row(*next, 0)))
      collector.skip(lines.number(), "it is inside a quoted cell");
    open = ends_inside_quotes(normalised(*next), true);
    text += ' ' + normalised(*next);
  }
  return text;
}

}  // namespace

Reading read(std::istream& stream, const std::string& name, bool unique) {
  LineReader lines(stream, name, kMostMebibytes);
  Collector collector(name, unique);
  Sequences sequences;
  Table table;
  bool other_sequence = false;  // as a b-file's opening comment says
  while (const auto line = lines.next_text()) {
    const std::string_view text = trimmed(*line);
    const std::size_t number = lines.number();
    collector.spend(0, number);
    if (is_comment(text)) {
      const std::string_view comment =
          trimmed(text.substr(std::min(text.find_first_not_of("#/`"), text.size())));
      other_sequence = (other_sequence || comment.starts_with(collector.sequence(false))) &&
                       !contains(comment, collector.sequence());
      note_row_in(comment, number, collector);
    } else if (opens_object(text)) {
      read_json(text, lines, collector);
    } else if (gather_sequence(text, number, sequences, collector)) {
      continue;
    } else if (other_sequence) {
      collector.skip_other_sequence(number);
    } else {
      read_line(whole_line(*line, lines, collector), number, table, collector);
    }
  }
  read_table(std::move(table), collector);
  read_sequences(sequences, collector);
  return collector.finish();
}

Reading read_file(const std::string& path, bool unique) {
  Input input(path, kMostMebibytes);
  return read(input.stream(), input.name(), unique);
}

}  // namespace nqueens::app::terms

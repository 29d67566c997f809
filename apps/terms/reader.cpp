// A document is text with tables and lists in it. Each line is a comment, a header, a row or prose.
// docs/verifying.md states the rules.
#include "apps/terms/reader.hpp"

#include <algorithm>
#include <utility>

#include "apps/solutions/checker.hpp"
#include "apps/terms/parts.hpp"

namespace nqueens::app::terms {
namespace {

constexpr auto kNowhere = std::string_view::npos;

bool is_whole(const std::string& cell) { return parse_number(cell).value.has_value(); }
bool is_filled(const std::string& cell) { return !cell.empty(); }

/// A row may start with '#' too: as the name of a column, or as a spreadsheet's error value.
bool is_comment(std::string_view text) {
  const std::string_view first = text.substr(0, text.find_first_of(",;"));
  const bool cell =
      first != text && (first == "#" || first == "#N/A" ||
                        (!contains(first, " ") && first.find_first_of("!?") != kNowhere));
  return text.starts_with("//") || text.starts_with("```") || (text.starts_with('#') && !cell);
}

/// "{1, 0, 0, 2}" is a list, and "{4: 2}" a dictionary of some other language.
bool opens_object(std::string_view text) {
  if (text.starts_with('[')) text = trimmed(text.substr(1));
  return text.starts_with('{') && trimmed(text.substr(1)).starts_with('"');
}

/// A row has a whole number, and is either that alone or has two numeric cells. If only blanks part
/// its cells, at most one word may come before those.
bool looks_like_row(const Row& row) {
  const auto& cells = row.cells;
  const auto numeric = [](const std::string& cell) {
    return has_digit(cell) || cell == "?" || cell.starts_with('#');
  };
  if (whole_numbers_in(row) == 0) return false;
  if (cells.size() == 1 || (cells.size() == 2 && std::ranges::any_of(cells, is_open))) return true;
  const auto first = std::ranges::find_if(cells, numeric);
  const auto words = std::count_if(cells.begin(), first, is_filled);
  return std::count_if(first, cells.end(), numeric) >= 2 && (words <= 1 || row.separator != ' ');
}

/// The longest stretch of a line in which every word has a digit, or marks an unknown term.
std::string_view longest_list(std::string_view text) {
  constexpr std::string_view kBetween = ",; ", kOutside = ",; \t:=[]{}()\"";
  std::string_view best;
  std::size_t begin = kNowhere, last = 0;
  for (std::size_t at = 0, end = 0; (at = text.find_first_not_of(kOutside, end)) != kNowhere;
       last = end) {
    end = std::min(text.find_first_of(kOutside, at), text.size());
    const std::string_view word = text.substr(at, end - at);
    if (begin == kNowhere || !is_of(text.substr(last, at - last), kBetween)) begin = at;
    if (!has_digit(word) && !is_of(word, "?")) begin = kNowhere;
    if (begin != kNowhere && end - begin > best.size()) best = text.substr(begin, end - begin);
  }
  return best;
}

/// A header does not start with a number. It either names the column of sizes, or has only words
/// and a separator that prose would not have.
bool is_header(const Row& row, const std::string& column) {
  const auto names_size = [](const std::string& cell) {
    return !has_digit(cell) && meaning_of(cell).role == Role::kSize;
  };
  if (!column.empty() && !has_digit(column.substr(0, 1)) &&
      std::ranges::count(row.cells, lowercase(column), lowercase) != 0)
    return true;
  const auto first = std::ranges::find_if(row.cells, is_filled);
  if (row.cells.end() - first < 2 || has_digit(*first)) return false;
  if (std::ranges::any_of(row.cells, is_whole))
    return names_size(*first) && (row.separator == '|' || is_sideways(row));
  return std::ranges::any_of(row.cells, names_size) ||
         (row.separator != ' ' && !contains(*first, " ") && !has_digit(first[1]) &&
          !contains(first[1], "--"));
}

void read_line(const std::string& text, std::size_t line, Table& table, Collector& collector) {
  const char in_array = table.is_array && !contains(text, ", ") ? ',' : 0;
  const char usual = table.header.cells.empty() ? in_array : table.header.separator;
  Row row = split_row(text, line, usual), items = split_row(longest_list(text), line);
  collector.spend(row.cells.size(), line);
  const bool in_table = table.is_array || (usual != ' ' && row.separator == usual);
  const bool is_like_the_last =
      !table.rows.empty() &&
      table.rows.back().text.starts_with(text.substr(0, text.find(' ')) + ' ') && usual == 0;
  if (is_sideways(table.header) && row.separator == usual && whole_numbers_in(row) > 1 &&
      !is_sideways(row))
    return table.rows.push_back(std::move(row));
  if (is_header(row, collector.column) &&
      (is_sideways(row) ? !is_like_the_last : !read_sentence(text, line, collector))) {
    read_table(std::exchange(table, {std::move(row)}), collector);
  } else if (!in_table && read_sentence(text, line, collector)) {
    return;
  } else if (!in_table && row.separator != '|' && items.cells.size() > 3 &&
             items.separator != ' ' && !row.cells.empty() && !row.cells[0].empty() &&
             !is_whole(row.cells[0])) {
    // A list after a label, or within a sentence.
    const std::size_t end = text.find(longest_list(text)) + longest_list(text).size();
    pass_over(text.substr(end), line, collector);
    read_table(std::exchange(table, {{}, {std::move(items)}}), collector);
  } else if (looks_like_row(row) || (in_table && has_digit(text))) {
    table.rows.push_back(std::move(row));
    collector.size.clear();
  } else {
    pass_over(text, line, collector);
    const std::vector<std::string> words = words_of(text);
    if (table.rows.empty() || !std::ranges::all_of(words, has_digit)) return;
    for (const std::string& word : words) collector.add_loose({word, line});
  }
}

/// A line, with the further lines of a quoted cell that holds line breaks.
std::string whole_line(std::string_view first, LineReader& lines, Collector& collector) {
  const std::size_t start = lines.number();
  std::string text = without_markdown(first);
  bool open = false;
  for (outside_quotes(text, open); open;) {
    const auto next = text.size() < LineReader::kLongestLine ? lines.next_text() : std::nullopt;
    if (!next) return collector.error(start, "a quote is never closed"), "";
    pass_over(*next, lines.number(), collector);
    outside_quotes(without_markdown(*next), open);
    text += ' ' + without_markdown(*next);
  }
  return text;
}

}  // namespace

Reading read(std::istream& stream, const std::string& name, bool unique,
             const std::string& column) {
  LineReader lines(stream, name, kMostMebibytes);
  Collector collector{name, unique, column};
  Sequence sequence;
  Table table;
  bool other_sequence = false;  // as a b-file's opening comment says
  std::string brace;            // that had a line to itself
  while (const auto line = lines.next_text()) {
    const std::string_view text = trimmed(*line);
    const std::string opening =
        std::exchange(brace, is_of(text, "[{ ") ? text : "") + std::string(text);
    const std::size_t number = lines.number();
    collector.spend(0, number);
    if (solutions::is_a_solution(text))
      lines.reject("this is a solution, and not a count; check a list of those with --solutions");
    if (is_comment(text)) {
      const std::string_view comment =
          text.substr(std::min(text.find_first_not_of("#/` \t"), text.size()));
      other_sequence = (other_sequence || comment.starts_with(collector.sequence(false))) &&
                       !contains(comment, collector.sequence());
      if (!other_sequence) pass_over(comment, number, collector, /*noted=*/false);
    } else if (opens_object(opening) || opens_object(text)) {
      read_json(opening, lines, collector);
    } else if (sequence.gather(text, number, collector)) {
      continue;
    } else if (other_sequence) {
      collector.skip_other_sequence(number);
    } else {
      const Parted parted = part_line(whole_line(*line, lines, collector), table.is_array);
      if (parted.opens_array) read_table(std::exchange(table, {.is_array = true}), collector);
      pass_over(parted.aside, number, collector, /*noted=*/false);
      for (const std::string& item : parted.items) read_line(item, number, table, collector);
      if (table.is_array && parted.closes_array) read_table(std::exchange(table, {}), collector);
    }
  }
  read_table(std::move(table), collector);
  sequence.read(collector);
  return collector.finish();
}

}  // namespace nqueens::app::terms

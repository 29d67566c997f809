// Lists of solutions: rows of columns, pairs of a row and a column, and drawings.
#include <numeric>

#include "apps/readers/table.hpp"
#include "core/text/drawing.hpp"

namespace nqueens::app::readers {
namespace {

const std::string kForms = "; a solution is each row's column, its squares, or a drawing";

bool is_permutation(std::vector<int> columns) {
  std::ranges::sort(columns);
  const auto skips = [](int a, int b) { return b != a + 1; };
  return (columns[0] == 0 || columns[0] == 1) &&
         std::ranges::adjacent_find(columns, skips) == columns.end();
}

/// Without a label such as "12." or "12)". In "2. 4. 1. 3." each number has its point.
Text without_number(Text line) {
  const std::size_t end = std::ranges::find_if_not(line, is_digit) - line.begin();
  const Text mark = trimmed(line.substr(end, 2));
  const bool has_points = line.size() > end + 1 && line.back() == '.' && is_digit(line.end()[-2]);
  return end > 0 && (mark == ")" || (mark == "." && !has_points)) ? line.substr(end + 1) : line;
}

struct ListReader {
  /// Numbers are drawn only if all are 0 but a 1. A line of dashes starts no drawing.
  [[nodiscard]] Cells drawn_in(Text text) const {
    const auto is_plain = [](char c) { return is_digit(c) || c == ' ' || c == ','; };
    if (!numbers.empty() || (std::ranges::all_of(text, is_plain) && !is_of(text, "01 ,")))
      return {};
    const bool digits_name = !is_of(text, "0123456789._- \t,;|[]\"'");
    const auto rows =
        drawn_rows(text.substr(text.find_last_of(":=>") + 1), "._-+*#xo@q01", digits_name);
    if (!rows || rows->empty() || !drawing.empty()) return rows.value_or(Cells());
    const std::string& row = rows->front();
    const bool is_matrix = is_digits(row) && std::ranges::count(row, '1') == 1;
    const bool has_marks = !is_of(row, "-_*") && !is_digits(row) && !contains(row, "0.");
    const bool is_long = row.size() > 3 || (size && contains(row, "q"));
    return is_long && (is_matrix || has_marks) ? *rows : Cells();
  }

  /// A line such as "1 2 3 4" names a drawing's columns if it is next to one.
  void take_line(Text text) {
    const Cells rows = drawn_in(text);
    const bool is_bare =
        !has_digit(text) && !has_letter(text) && depth == 0 && !contains(text, "[");
    if (rows.empty() && is_bare && !text.empty()) return;  // a frame
    if (const Line held = std::exchange(ruler, {}); held.number != 0 && rows.empty())
      scan(held.text, held.number);
    for (const std::string& row : rows) take_drawn(row);
    if (!rows.empty())
      depth += std::ranges::count(text, '[') - std::ranges::count(text, ']');
    else if (!drawing.empty())
      input.reject("the drawing has too few rows", row_line);
    else if (depth > 0 || !is_ruler(text))
      scan(text, input.number());
    else if (!was_drawn)
      ruler = {input.number(), std::string(text)};
    was_drawn = !rows.empty();
  }

  /// The queen is Q; or where there is none, the mark that the drawing has fewest of.
  void take_drawn(const std::string& row) {
    if (drawing.empty()) row_line = input.number();
    drawing.push_back(row);
    const int n = size.value_or(std::min<int>(std::ssize(drawing[0]), 32));
    if (std::ssize(row) != n)
      input.reject(fmt::format("the row has {} squares, but N is {}", row.size(), n));
    if (std::ssize(drawing) < n) return;
    const std::string all = std::accumulate(drawing.begin(), drawing.end(), std::string());
    const auto rarity = [&](char c) { return c == 'q' ? 0 : std::ranges::count(all, c); };
    const char queen = std::ranges::min(all, {}, rarity);
    std::vector<int> columns;
    for (const std::string& one : std::exchange(drawing, {}))
      columns.push_back(std::ranges::count(one, queen) == 1 ? one.find(queen) + 1
                                                            : Listed::kNoQueen);
    emit(columns, row_line, true);
  }

  /// Separators part the numbers of a row. A bracket, a word or a colon ends it; and so does the
  /// end of the line, outside brackets.
  void scan(Text text, std::size_t number) {
    line = number, has_words = has_letter(text), singles = 0;
    if (has_words) take_totals(lowercase(text));
    const auto ends_word = [](char c) {
      return !is_digit(c) && !is_letter(c) && (c < '-' || c > '/') && c != '+' && c != '_';
    };
    for (std::size_t at = 0, length = 0; at < text.size(); at += length) {
      length = std::find_if(text.begin() + at, text.end(), ends_word) - text.begin() - at;
      if (has_words) length = std::max(length, number_at(text, at));  // as in 10:30
      if (length > 0)
        take_word(text.substr(at, length));
      else if (length = 1; text[at] != ' ')
        take_mark(text[at]);
    }
    if (depth > 0) return;
    if (size != 1 && is_digits(text)) return take_lone(text);
    has_words = has_words && !(lowercase(text).starts_with("solution ") && contains(text, ": "));
    end_row(false), end_pairs();
  }

  void take_word(Text word) {
    if (word.back() == '.' && is_digit(word[0])) word.remove_suffix(1);
    if (const auto value = whole_number(word)) {
      if (numbers.empty()) row_line = line;
      numbers.push_back(static_cast<int>(std::min<Count>(*value, 1000).value()));
    } else if (is_letter(word[0]) && word.size() < 4 && is_digits(word.substr(1))) {
      pairs.emplace_back(*board_size(word.substr(1)), (word[0] | 32) - 'a' + 1);
    } else if (!has_words && has_digit(word)) {
      input.reject(in_quotes(word) + " is no column" + kForms, line);
    } else if (is_field = depth > 0 && is_among(word, " row col column r c x y "); !is_field) {
      end_row(false);
    }
    if (numbers.size() + pairs.size() > 64) input.reject("it has more than 64 columns", line);
  }

  void take_mark(char mark) {
    if (contains("])}", {&mark, 1})) {
      end_row(depth > 0), depth = std::max(depth - 1, 0L);
      if (depth + 1 < pair_depth) end_pairs();
    } else if (contains("[({:=>", {&mark, 1}) && !std::exchange(is_field, false)) {
      numbers.size() == 1 ? numbers.clear() : end_row(false);  // one number before these is a label
      depth += contains("[({", {&mark, 1}) ? 1 : 0;
    }
  }

  void end_row(bool closed) {
    if (numbers.size() == 2 && closed)
      pairs.emplace_back(numbers[0], numbers[1]), pair_depth = depth;
    else if (numbers.size() > (has_words ? 1U : 0U))
      emit(numbers, row_line);
    else if ((singles += std::ssize(numbers)) >= std::max(size.value_or(8), 6))
      input.reject("its numbers are parted by words" + kForms, line);
    numbers.clear();
  }

  /// Each is a row and then a column, in any order. Above the first solution, q1 q2 q3 is a header.
  void end_pairs() {
    const auto differ = [](auto a, auto b) { return a.second != b.second; };
    const bool are_names =
        last_line == 0 && std::ranges::adjacent_find(pairs, differ) == pairs.end();
    if ((std::exchange(pair_depth, 0) == 0 && are_names) || pairs.empty()) return pairs.clear();
    const int first = std::min(std::ranges::min(pairs).first, 1);
    std::vector<int> columns(pairs.size(), Listed::kNoQueen);
    for (const auto& [row, column] : std::exchange(pairs, {})) {
      if (row - first < std::ssize(columns)) columns[row - first] = column;
    }
    emit(columns, line);
  }

  /// A number alone is a solution without blanks, if the first is; or else the size or the total.
  void take_lone(Text digits) {
    std::vector<int> columns;
    for (const char digit : digits) columns.push_back(digit - '0');
    numbers.clear(), is_packed |= last_line == 0 && columns.size() > 3 && is_permutation(columns);
    if (is_packed && std::ssize(columns) == size.value_or(columns.size()))
      return emit(columns, line);
    if (lone) totals.push_back(*lone);
    lone = {parse_count(digits).value_or(0), line};
  }

  /// As in "92 solutions" and "Total: 92".
  void take_totals(const std::string& text) {
    for (const auto& [number, name, unit] : numbers_in(contains(text, "[") ? Text() : text)) {
      const bool is_label = contains(name + " ", "solution ");
      if (!is_label && whole_number(number) && (name == "models" || meaning_of(name) == kCount))
        totals.push_back({whole_number(number), line});
    }
  }

  void emit(const std::vector<int>& columns, std::size_t at, bool is_drawn = false) {
    if (!size && (columns.size() > 32 || !is_permutation(columns)))
      input.reject("give N, or start with a row that has each column once" + kForms, at);
    if (std::ssize(columns) != *(size = size.value_or(columns.size())))
      input.reject(fmt::format("it has {} columns, but N is {}", columns.size(), *size), at);
    if (lone && last_line != 0) input.reject("a number alone is no solution", lone->line);
    if (lone && lone->value != Count(columns.size())) totals.push_back(*lone);
    if (!is_drawn && !base) base = std::ranges::count(columns, 0) > 0 ? 0 : 1;
    last_line = at, lone.reset();
    visit({columns, is_drawn ? 1 : *base, is_drawn, at});
  }

  LineReader& input;
  const Visit& visit;
  std::optional<int> size, base{};
  std::vector<Term> totals{};
  std::optional<Term> lone{};  ///< since the last solution
  Line ruler{};                ///< or a solution: the next line tells
  std::vector<int> numbers{};
  std::vector<std::pair<int, int>> pairs{};
  Cells drawing{};
  std::size_t line = 0, row_line = 0, last_line = 0;
  long depth = 0, pair_depth = 0, singles = 0;
  bool has_words = false, is_field = false, is_packed = false, was_drawn = false;
};

}  // namespace

std::vector<Term> read_list(LineReader& input, std::optional<int> size, const Visit& visit) {
  ListReader reader{input, visit, size};
  while (const auto line = input.next_text()) {
    if (line->starts_with("<svg")) input.reject("it is a picture" + kForms);
    if (input.number() > reader.last_line + 10'000) input.reject("it is no list of solutions");
    reader.take_line(reader.depth == 0 ? without_number(trimmed(*line)) : *line);
  }
  reader.take_line("");
  if (reader.depth > 0) input.reject("a bracket is never closed; the list may have been cut short");
  if (reader.lone) reader.totals.push_back(*reader.lone);
  return reader.totals;
}

}  // namespace nqueens::app::readers

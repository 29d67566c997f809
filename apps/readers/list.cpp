#include "apps/readers/list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>

#include "apps/readers/words.hpp"
#include "core/text/drawing.hpp"

namespace nqueens::app::readers {
namespace {

constexpr std::string_view kForms =
    "a solution is the column of each row's queen, its squares, or a drawing";

class ListReader {
 public:
  ListReader(LineReader& input, std::optional<int> size,
             const std::function<void(const Listed&)>& visit)
      : input_(input), size_(size), visit_(visit) {}

  std::vector<StatedTotal> read() {
    while (const auto line = input_.next_text()) {
      if (line->starts_with("<svg")) input_.reject("it is a picture; " + std::string(kForms));
      if (input_.number() > last_line_ + 10'000) input_.reject("it is no list of solutions");
      take_line(depth_ == 0 ? without_number(trimmed(*line)) : *line);
    }
    take_line("");
    if (depth_ > 0) input_.reject("a bracket is never closed; the list may have been cut short");
    if (lone_) totals_.push_back(*lone_);
    return totals_;
  }

 private:
  /// Without a label such as "12." or "12)". In "2. 4. 1. 3." each number has its point.
  static std::string_view without_number(std::string_view line) {
    const std::size_t end = std::ranges::find_if_not(line, is_digit) - line.begin();
    const std::string_view mark = line.substr(end, 2);
    const bool is_label = trimmed(mark) == ")" ||
                          (trimmed(mark) == "." && !(line.ends_with('.') && line.size() > end + 1 &&
                                                     is_digit(line.end()[-2])));
    return end > 0 && is_label ? line.substr(end + 1) : line;
  }

  /// Numbers are drawn only if they are 0 and 1, with several of 0. A line of dashes starts no
  /// drawing.
  std::vector<std::string> drawn_in(std::string_view line) const {
    const bool is_plain = std::ranges::all_of(line, [](char c) { return is_digit(c) || c == ' '; });
    if (!numbers_.empty() || (is_plain && !is_of(line, "01 "))) return {};
    const auto rows = drawn_rows(line.substr(line.find_last_of(":=>") + 1), "._-+*#xo@q01",
                                 !is_of(line, "0123456789._- \t,;|[]\"'"));
    if (!rows || rows->empty()) return {};
    const std::string& row = rows->front();
    const bool starts =
        (row.size() > 3 || size_ == std::ssize(row)) && !is_of(row, "-_*") &&
        (contains(row, "0") ? std::ranges::count(row, '0') > 1 && !contains(row, ".")
                            : !is_digits(row));
    return starts || !drawing_.empty() ? *rows : std::vector<std::string>();
  }

  /// A line such as "1 2 3 4" names a drawing's columns if it is next to one, and is otherwise a
  /// solution.
  void take_line(std::string_view line) {
    const std::vector<std::string> rows = drawn_in(line);
    if (rows.empty() && !line.empty() && !has_digit(line) && !has_letter(line) && depth_ == 0 &&
        !contains(line, "["))
      return;  // a frame
    if (const auto ruler = std::exchange(ruler_, {}); ruler && rows.empty())
      scan(ruler->second, ruler->first);
    for (const std::string& row : rows) take_drawn(row);
    if (!rows.empty()) {
      depth_ += static_cast<int>(std::ranges::count(line, '[') - std::ranges::count(line, ']'));
    } else if (!drawing_.empty()) {
      input_.reject(fmt::format("the drawing ends after {} of its {} rows", drawing_.size(),
                                drawing_[0].size()),
                    drawing_line_);
    } else if (depth_ > 0 || !is_ruler(line)) {
      scan(line, input_.number());
    } else if (!was_drawn_) {
      ruler_ = {input_.number(), std::string(line)};
    }
    was_drawn_ = !rows.empty();
  }

  /// The queen is Q; or where there is none, the mark that the drawing has fewest of.
  void take_drawn(const std::string& row) {
    if (drawing_.empty()) drawing_line_ = input_.number();
    drawing_.push_back(row);
    if (std::ssize(row) != size_.value_or(drawing_[0].size()))
      input_.reject(fmt::format("the row has {} squares, but N is {}", row.size(),
                                size_.value_or(drawing_[0].size())));
    if (drawing_.size() < row.size()) return;
    const std::string all = std::accumulate(drawing_.begin(), drawing_.end(), std::string());
    const char queen = contains(all, "q") ? 'q' : *std::ranges::min_element(all, {}, [&](char c) {
      return std::ranges::count(all, c);
    });
    std::vector<int> columns;
    for (const std::string& drawn : std::exchange(drawing_, {}))
      columns.push_back(std::ranges::count(drawn, queen) == 1
                            ? static_cast<int>(drawn.find(queen)) + 1
                            : Listed::kNoQueen);
    emit(columns, true, drawing_line_);
  }

  /// Separators part the numbers of a row. A bracket, a word or a colon ends it; and so does the
  /// end of the line, outside brackets.
  void scan(std::string_view line, std::size_t number) {
    line_ = number, has_words_ = has_letter(line), singles_ = 0;
    if (has_words_) take_totals(line);
    for (std::size_t at = 0; at < line.size();) {
      const char c = line[at];
      std::size_t length = at + 2 < line.size() && is_digit(line[at + 1]) ? 2 : 1;
      if (is_digit(c) && at + length < line.size() &&
          line[at + length] == ' ') {  // the usual case, quickly
        add_number(length == 1 ? c - '0' : 10 * (c - '0') + line[at + 1] - '0'), ++length;
      } else if (length = 1; is_digit(c) || is_letter(c) || (c == '-' && number_at(line, at) > 0)) {
        const auto goes_on = [&](char next) {
          return is_digit(next) || is_letter(next) ||
                 (next != ' ' && contains("._-/+", {&next, 1}));
        };
        length = std::find_if_not(line.begin() + at + 1, line.end(), goes_on) - line.begin() - at;
        if (has_words_) length = std::max(length, number_at(line, at, false));  // a time, as 10:30
        take_word(line.substr(at, length));
      } else if (c != ' ' && c != ',') {
        take_mark(c);
      }
      at += length;
    }
    if (depth_ > 0) return;
    if (!has_words_ && numbers_.size() == 1 && size_ != 1 && is_digits(line))
      return take_lone(line);
    end_row(false), end_pairs();
  }

  void add_number(int value) {
    if (numbers_.empty()) row_line_ = line_;
    if (numbers_.size() > 64) input_.reject("it has more than 64 columns", row_line_);
    numbers_.push_back(value);
  }

  void take_word(std::string_view word) {
    int value = 0;
    const bool is_square = is_letter(word[0]) && word.size() < 4 && is_digits(word.substr(1));
    const auto [end, error] =
        std::from_chars(word.data() + (is_square ? 1 : 0), word.data() + word.size(), value);
    if (is_square) {
      pairs_.emplace_back(value, (word[0] | 32) - 'a' + 1);
    } else if (end != word.data() && (end == word.end() || is_of({end, word.end()}, ".0"))) {
      add_number(error == std::errc() ? value : 1000);
    } else if (const auto size = contains(word, "+") ? board_size(word) : std::nullopt) {
      add_number(*size);
    } else if (!has_words_) {
      input_.reject(in_quotes(word) + " is no column; " + std::string(kForms), line_);
    } else if (is_among(lowercase(word), " row col column r c x y ")) {
      is_field_ = depth_ > 0;
    } else {
      end_row(false);
    }
  }

  void take_mark(char mark) {
    if (mark == ']' || mark == ')' || mark == '}') {
      end_row(depth_ > 0);
      depth_ = std::max(depth_ - 1, 0);
      if (depth_ + 1 < pair_depth_) end_pairs();
    } else if (mark == '[' || mark == '(' || mark == '{') {
      end_label(), ++depth_;
    } else if ((mark == ':' && !std::exchange(is_field_, false)) || mark == '>' || mark == '=') {
      end_label();
    }
  }

  void end_label() { numbers_.size() == 1 ? numbers_.clear() : end_row(false); }

  void end_row(bool closed) {
    if (numbers_.size() == 2 && closed) {
      pairs_.emplace_back(numbers_[0], numbers_[1]), pair_depth_ = depth_;
    } else if (numbers_.size() == 1 && has_words_) {
      if (++singles_ >= std::max(size_.value_or(8), 6))
        input_.reject("its numbers are parted by words; " + std::string(kForms), line_);
    } else if (!numbers_.empty()) {
      emit(numbers_, false, row_line_);
    }
    numbers_.clear();
  }

  /// Each is a row and then a column, in any order. Names of one letter, as in q1 q2 q3, are a
  /// header.
  void end_pairs() {
    const auto pairs = std::exchange(pairs_, {});
    const bool are_names = std::exchange(pair_depth_, 0) == 0 && !pairs.empty() &&
                           (pairs.size() == 1 ||
                            (last_line_ == 0 && std::ranges::count(pairs, pairs[0].second,
                                                                   &std::pair<int, int>::second) ==
                                                    std::ssize(pairs)));
    if (pairs.empty() || are_names) return;
    const int first = std::min(std::ranges::min(pairs).first, 1);
    std::vector<int> columns(pairs.size(), Listed::kNoQueen);
    for (const auto& [row, column] : pairs) {
      if (row - first < std::ssize(columns)) columns[row - first] = column;
    }
    emit(columns, false, line_);
  }

  /// A number alone is a solution without blanks, if the first is; or else the size or the total.
  void take_lone(std::string_view digits) {
    numbers_.clear();
    std::vector<int> columns;
    for (const char digit : digits) columns.push_back(digit - '0');
    if (last_line_ == 0 && columns.size() > 3 && is_permutation(columns)) is_packed_ = true;
    if (is_packed_ && std::ssize(columns) == size_.value_or(columns.size()))
      return emit(columns, false, line_);
    if (lone_) totals_.push_back(*lone_);
    lone_ = {parse_count(digits).value_or(0), line_};
  }

  /// As in "92 solutions" and "Total: 92".
  void take_totals(std::string_view line) {
    const std::string text = lowercase(line);
    if (!contains(text, "solutions") && !contains(text, "total") && !contains(text, "count") &&
        !contains(text, "models"))
      return;
    for (const Number& number : numbers_in(text)) {
      const bool is_total = number.name == "models" ||
                            (meaning_of(number.name) == kCount &&
                             !number.name.starts_with("solution ") && number.name != "solution");
      const auto value = whole_number(number.text);
      if (is_total && value && !contains(text, "[")) totals_.push_back({*value, line_});
    }
  }

  static bool is_permutation(std::vector<int> columns) {
    std::ranges::sort(columns);
    return (columns[0] == 0 || columns[0] == 1) &&
           std::ranges::adjacent_find(columns, [](int a, int b) { return b != a + 1; }) ==
               columns.end();
  }

  void emit(const std::vector<int>& columns, bool is_drawn, std::size_t line) {
    if (!size_ && (columns.size() > 32 || !is_permutation(columns)))
      input_.reject("the first solution must have each column once, to show N and the form; " +
                        std::string(kForms) + "; or give N",
                    line);
    if (std::ssize(columns) != *(size_ = size_.value_or(columns.size())))
      input_.reject(fmt::format("it has {} columns, but N is {}", columns.size(), *size_), line);
    if (lone_ && last_line_ != 0)
      input_.reject("a number alone is no solution; it may have been cut short", lone_->line);
    if (const auto lone = std::exchange(lone_, {}); lone && lone->value != columns.size())
      totals_.push_back(*lone);
    if (!is_drawn && !base_) base_ = std::ranges::count(columns, 0) > 0 ? 0 : 1;
    last_line_ = line;
    visit_({columns, is_drawn ? 1 : *base_, is_drawn, line});
  }

  LineReader& input_;
  std::optional<int> size_, base_;
  const std::function<void(const Listed&)>& visit_;
  std::vector<StatedTotal> totals_;
  std::optional<StatedTotal> lone_;  ///< since the last solution
  std::optional<std::pair<std::size_t, std::string>>
      ruler_;  ///< or a solution: the next line tells
  std::vector<int> numbers_;
  std::vector<std::pair<int, int>> pairs_;
  std::vector<std::string> drawing_;
  std::size_t line_ = 0, row_line_ = 0, drawing_line_ = 0, last_line_ = 0;
  int depth_ = 0, pair_depth_ = 0, singles_ = 0;
  bool has_words_ = false, is_field_ = false, is_packed_ = false, was_drawn_ = false;
};

}  // namespace

std::vector<StatedTotal> read_list(LineReader& input, std::optional<int> size,
                                   const std::function<void(const Listed&)>& visit) {
  return ListReader(input, size, visit).read();
}

}  // namespace nqueens::app::readers

// Logs, and any other text that is read by a pattern. The user gives the pattern, or else the first
// line does.
#include <fmt/format.h>

#include <algorithm>

#include "apps/readers/forms.hpp"
#include "apps/readers/pattern.hpp"

namespace nqueens::app::readers {
namespace {

void add_match(const Pattern::Match& match, std::size_t line, const std::string& column,
               Terms& terms) {
  if (const std::optional<int> n = board_size(match.size)) {
    terms.add(*n, trimmed(match.count), line, column);
  } else {
    terms.add_without_size(match.size, line);
  }
}

/// Whether a size is followed by another whole number.
bool looks_like_a_row(Text text) {
  bool has_size = false;
  for (const Text number : numbers_in(text)) {
    if (has_size && whole_number(number)) return true;
    has_size = has_size || board_size(number).has_value();
  }
  return false;
}

/// The present line, and the next few, into which a match may run.
class Window {
 public:
  explicit Window(Lines& lines) : lines_(lines) {}

  /// Moves to the next line. Returns false at the end of the file.
  bool advance() {
    constexpr std::size_t kLines = 16;
    if (!spans_.empty()) {
      const std::size_t gone = spans_.front().length + 1;
      text_.erase(0, gone);
      matched -= std::min(matched, gone);
      spans_.pop_front();
    }
    while (spans_.size() < kLines) {
      const std::optional<Line> line = lines_.take();
      if (!line) break;
      spans_.push_back({line->number, line->text.size()});
      text_.append(line->text).append("\n");
    }
    return !spans_.empty();
  }

  [[nodiscard]] Text text() const { return text_; }
  [[nodiscard]] Text line() const { return text().substr(0, spans_.front().length); }
  [[nodiscard]] std::size_t number() const { return spans_.front().number; }

  std::size_t matched = 0;  ///< where the last match ended

 private:
  struct Span {
    std::size_t number, length;
  };

  Lines& lines_;
  std::string text_;
  std::deque<Span> spans_;
};

/// The pattern of a log's first line.
struct LogForm {
  Pattern pattern;
  std::string column;
};

/// The line's numbers are taken as a table of one row, with the words round them as its names.
LogForm form_of(const Line& first, Terms& terms) {
  const Text text = without_comment(first.text);
  const std::vector<Text> numbers = numbers_in(text);
  if (numbers.size() < 2) throw Refusal{first.number, "it does not have both a size and a count"};
  Cells names;
  for (const Text number : numbers) names.push_back(name_of_number(number, text));
  const Row row{first.number, {numbers.begin(), numbers.end()}};
  const Columns columns(names, {&row, 1}, terms.wanted());
  const std::size_t sizes = columns.sizes();
  const std::size_t counts = columns.counts(sizes);
  const std::string pattern = pattern_for(text, numbers[sizes], numbers[counts]);
  try {
    LogForm form{Pattern(pattern), "column " + columns.shown(counts)};
    const bool has_one_row = form.pattern.matches(text, 0, text.size()).size() == 1;
    if (has_one_row) terms.note_unchecked(columns.unchecked(sizes, counts));
    return form;
  } catch (const std::invalid_argument&) {
    throw Refusal{first.number, "it is neither a row of a table nor a short line of a log"};
  }
}

}  // namespace

bool read_by_pattern(Lines& lines, Terms& terms) {
  Pattern pattern(terms.wanted().pattern);
  const std::string column = "column '{count}'";
  std::size_t rows = 0;
  std::size_t unread = 0;
  std::size_t first_unread = 0;
  bool has_left_rows = false;
  for (Window window(lines); window.advance();) {
    const Text line = window.line();
    const auto note_gap = [&](std::size_t end) {
      if (has_left_rows || window.matched >= end) return;
      has_left_rows = looks_like_a_row(line.substr(window.matched, end - window.matched));
    };
    for (const Pattern::Match& match :
         pattern.matches(window.text(), window.matched, line.size())) {
      note_gap(match.begin);
      add_match(match, window.number(), column, terms);
      window.matched = match.end;
      ++rows;
    }
    note_gap(line.size());
    if (window.matched == 0 && has_number(line) && ++unread == 1) first_unread = window.number();
  }
  terms.note(fmt::format("{} row(s) matched", rows));
  if (unread > 0) {
    terms.note(fmt::format("{} other line(s) with numbers were not read; the first is line {}",
                           unread, first_unread));
  }
  return has_left_rows;
}

void read_log(TextLines& lines, Terms& terms) {
  const std::size_t first_line = lines.peek()->number;
  auto [pattern, column] = form_of(*lines.peek(), terms);
  std::size_t numbers_in_a_row = 0;
  while (const std::optional<TextLine> line = lines.take()) {
    const Text text = without_comment(line->text);
    const std::size_t numbers = numbers_in(text).size();
    if (numbers == 0) continue;
    const std::vector<Pattern::Match> matches = pattern.matches(text, 0, text.size());
    if (numbers_in_a_row == 0 && !matches.empty()) numbers_in_a_row = numbers / matches.size();
    if (numbers > numbers_in_a_row * matches.size()) {
      throw Refusal{line->number,
                    line->number == first_line
                        ? "its numbers do not form rows"
                        : fmt::format("it has another form than line {}", first_line)};
    }
    for (const Pattern::Match& match : matches) add_match(match, line->number, column, terms);
  }
}

}  // namespace nqueens::app::readers

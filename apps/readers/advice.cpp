#include "apps/readers/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "apps/readers/forms.hpp"
#include "apps/readers/pattern.hpp"

namespace nqueens::app::readers {
namespace {

/// The lines in which patterns are looked for. They start just above the one that was refused,
/// since a row may take two lines.
constexpr std::size_t kLinesToLearnFrom = 10, kLongestLineToLearnFrom = 400;

/// Each trial reads the whole file.
constexpr std::size_t kMostTrials = 4;

class Trial {
 public:
  Trial(std::string text, const Wanted& wanted) : text_(std::move(text)), wanted_(wanted) {}

  [[nodiscard]] Text text() const { return text_.view(); }

  bool reads_every_row(const std::string& column, const std::string& pattern) try {
    text_.clear();
    text_.seekg(0);
    LineReader input(text_, "", /*most_mebibytes=*/1024);
    Lines lines(input, /*keeps_text=*/false);
    const Wanted changed{wanted_.unique, column, pattern, wanted_.sizes};
    const auto [reading, has_left_rows] = read_any_form(lines, changed);
    const auto lacks_size = [](const Term& term) { return !term.n; };
    const auto is_whole = [](const Term& term) { return term.form == Term::Form::kWhole; };
    // A pattern has probably matched the wrong numbers if it gives one size two counts, or finds a
    // size that nobody has counted.
    const bool has_conflict =
        std::ranges::adjacent_find(reading.terms, {}, &Term::n) != reading.terms.end();
    const bool has_huge_size = !reading.terms.empty() && reading.terms.back().n > kLargestSize;
    const bool has_count = std::ranges::any_of(reading.terms, is_whole);
    if (!pattern.empty() && (has_conflict || has_huge_size || !has_count)) return false;
    return !has_left_rows && std::ranges::none_of(reading.terms, lacks_size);
  } catch (const Refusal&) {
    return false;
  }

 private:
  std::istringstream text_;
  const Wanted& wanted_;
};

/// Returns the pattern from a size in the text to the next whole number, if there are those two.
std::optional<std::string> pattern_in(Text text) {
  std::vector<Text> numbers = numbers_in(text);
  std::erase_if(numbers, [](Text number) { return !whole_number(number); });
  if (numbers.size() < 2 || !board_size(numbers[0])) return std::nullopt;
  const bool is_expected = meaning_of(name_of_number(numbers[1], text)) == Meaning::kExpected;
  // With no word to go by, a third number could as well be the count.
  const bool is_guess = numbers.size() > 2 && !has_word({numbers[0].end(), numbers[2].begin()});
  if (is_expected || is_guess) return std::nullopt;
  return pattern_for(text, numbers[0], numbers[1]);
}

/// Returns the patterns of single lines, and then of pairs of lines.
Cells patterns_near(std::size_t refused_line, Text text) {
  Cells lines;
  for (std::size_t number = 1; !text.empty() && lines.size() < kLinesToLearnFrom; ++number) {
    const Text line = text.substr(0, text.find('\n'));
    if (number + 1 >= refused_line && !line.empty())
      lines.emplace_back(line.substr(0, kLongestLineToLearnFrom));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
  }
  for (std::size_t i = 1, singles = lines.size(); i < singles; ++i)
    lines.push_back(lines[i - 1] + " " + lines[i]);

  Cells patterns;
  for (const std::string& line : lines) {
    const auto pattern = pattern_in(line);
    if (pattern && std::ranges::count(patterns, *pattern) == 0) patterns.push_back(*pattern);
  }
  return patterns;
}

std::string tried_advice(const Refusal& refusal, Trial& trial) {
  Cells options;
  for (const std::string& column : refusal.columns) {
    if (&column - refusal.columns.data() == kMostTrials) break;
    if (trial.reads_every_row(column, "")) options.push_back("--column " + shell_text(column));
  }
  if (!options.empty()) return fmt::format("say which to check: {}", fmt::join(options, " or "));

  if (!refusal.columns.empty()) return "";

  Cells patterns = patterns_near(refusal.line, trial.text());
  patterns.resize(std::min(patterns.size(), kMostTrials));
  for (const std::string& pattern : patterns) {
    if (trial.reads_every_row("", pattern))
      return "start the line with # if it is no data, or use --pattern " + shell_text(pattern);
  }
  return "";
}

}  // namespace

std::string advice_on(const Refusal& refusal, std::optional<std::string> text,
                      const Wanted& wanted) {
  if (text) {
    Trial trial(std::move(*text), wanted);
    if (std::string advice = tried_advice(refusal, trial); !advice.empty()) return advice;
  }
  if (!refusal.columns.empty()) return "keep one table in the file, with a column named count";
  return "mend the line, or start it with # if it is no data";
}

}  // namespace nqueens::app::readers

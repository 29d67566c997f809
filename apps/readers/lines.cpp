#include "apps/readers/lines.hpp"

#include <algorithm>
#include <utility>

#include "apps/readers/cells.hpp"

namespace nqueens::app::readers {
namespace {

constexpr std::size_t kMostLines = 3'000'000;
constexpr std::size_t kLongestCopy = std::size_t{50} << 20;

bool is_comment(Text line) {
  constexpr Text kSpreadsheetErrors = " #DIV #N/A #NAM #NUL #NUM #REF #VAL ";
  line = trimmed(line);
  if (line.starts_with('#')) return !is_among(line.substr(0, 4), kSpreadsheetErrors);
  return line.starts_with("//") || line.starts_with("\\begin");
}

std::string without_latex_commands(Text text) {
  std::string plain;
  bool is_in_command = false;
  for (const char c : text) {
    is_in_command = c == '\\' || (is_in_command && is_letter(c));
    if (!is_in_command) plain += c;
  }
  return plain;
}

/// The thin spaces that typesetting puts within a number become '\v'.
std::string without_typesetting(std::string text) {
  const auto is_special = [](char c) { return c == '\\' || c == '{' || (c & 0x80) != 0; };
  if (std::ranges::none_of(text, is_special)) return text;
  for (const Text space : {"\u00A0", "\u2009", "\u202F", "\\,", "{,}"})
    text = replaced(text, space, "\v");
  for (const auto& [mark, plain] :
       {std::pair<Text, Text>{"\u2502", "|"}, {"\u2500", "-"}, {"\u2212", "-"}, {"\u00D7", "x"}})
    text = replaced(text, mark, plain);
  return without_latex_commands(text);
}

}  // namespace

Lines::Lines(LineReader& input, bool keeps_text) : input_(input) {
  if (keeps_text) copy_.emplace();
}

const Line* Lines::peek(std::size_t ahead) {
  while (ahead_.size() <= ahead) {
    const auto text = input_.next_text();
    if (!text) return nullptr;
    const std::size_t number = input_.number();
    if (number > kMostLines) input_.reject("a table has at most 3,000,000 lines");
    ahead_.push_back({number, std::string(*text)});
    if (copy_ && copy_->size() + text->size() > kLongestCopy) copy_.reset();
    if (copy_) copy_->append(number - std::exchange(copied_lines_, number), '\n').append(*text);
  }
  return &ahead_[ahead];
}

std::optional<Line> Lines::take() {
  if (peek() == nullptr) return std::nullopt;
  Line line = std::move(ahead_.front());
  ahead_.pop_front();
  return line;
}

std::optional<std::string> Lines::whole_text() {
  while (copy_ && take()) {
  }
  return std::exchange(copy_, std::nullopt);
}

const TextLine* TextLines::peek(std::size_t ahead) {
  // One line more is read, so that an underline has been seen.
  while (ahead_.size() <= ahead + 1 && read_one()) {
  }
  return ahead < ahead_.size() ? &ahead_[ahead] : nullptr;
}

std::optional<TextLine> TextLines::take() {
  if (peek() == nullptr) return std::nullopt;
  TextLine line = std::move(ahead_.front());
  ahead_.pop_front();
  return line;
}

bool TextLines::read_one() {
  std::string comment;
  while (auto line = lines_.take()) {
    if (is_comment(line->text)) {
      has_met_a_comment_ = true;
      comment = trimmed(line->text, " \t#/");
      continue;
    }
    finish_quoted_cell(*line);
    line->text = without_typesetting(std::move(line->text));
    const Text text = line->text;
    if (has_digit(text) || has_word(text) || contains(text, "?")) {
      ahead_.push_back({std::move(*line), comment, false});
      return true;
    }
    const bool follows_a_line = !ahead_.empty() && ahead_.back().number + 1 == line->number;
    if (follows_a_line && contains(text, "-")) ahead_.back().is_underlined = true;
  }
  return false;
}

void TextLines::finish_quoted_cell(Line& line) {
  constexpr int kMostLinesInACell = 100;
  for (int added = 0; ends_in_open_quote(line.text); ++added) {
    const std::optional<Line> next = lines_.take();
    if (!next || added == kMostLinesInACell || line.text.size() > LineReader::kLongestLine)
      throw Refusal{line.number, "a quote is never closed", /*is_final=*/true};
    line.text += " " + next->text;
  }
}

Text without_comment(Text text) {
  bool is_quoted = false;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at - 1] == '"') is_quoted = !is_quoted;
    const bool follows_a_blank = text[at - 1] == ' ' || text[at - 1] == '\t';
    if (is_quoted || !follows_a_blank) continue;
    const bool starts_comment = text[at] == '#' || text.substr(at).starts_with("//");
    if (starts_comment && has_digit(text.substr(0, at))) return text.substr(0, at - 1);
  }
  return text;
}

}  // namespace nqueens::app::readers

#include "core/text/rows.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "core/text/strings.hpp"

namespace nqueens {
namespace {

using Word = TextRow::Word;
constexpr auto kNowhere = std::string_view::npos;

constexpr auto kEndsWord = [] {
  std::array<bool, 256> ends{};
  for (const unsigned char c : std::string_view(" \t\v,;|\"'[](){}:=<>")) ends[c] = true;
  return ends;
}();

/// Where a frame, brackets or a spreadsheet's separators mark each cell, a blank one is a free
/// square.
std::string with_blanks_marked(std::string text) {
  const auto cells = std::ranges::count(text, '[');
  bool bracketed = cells > 2;
  for (std::size_t at = 0; bracketed && (at = text.find('[', at)) != kNowhere; ++at)
    bracketed = at + 2 < text.size() && text[at + 2] == ']';
  for (std::size_t at = 0; bracketed && (at = text.find('[', at)) != kNowhere;)
    text.replace(at, 3, {' ', text[at + 1] == ' ' ? '-' : text[at + 1], ' '});
  const bool is_sheet =
      is_of(text, "qQ,; ") && std::ranges::count(lowercase(text), 'q') == 1 && !is_of(text, "qQ ");
  const char wall = !is_sheet ? '|' : contains(text, ";") ? ';' : ',';
  const auto parts = split(text, wall);
  std::string marked;
  for (const std::string_view& part : parts) {
    const bool inner = &part != &parts.front() && &part != &parts.back();
    const bool blank = trimmed(part).empty() && (is_sheet || (inner && !part.empty()));
    marked.append(blank ? "-" : part) += ' ';
  }
  // Between semicolons, a comma is a decimal point.
  const bool has_decimals = contains(text, ";") && is_of(text, "0123456789,; \"");
  for (std::size_t at = 0; has_decimals && (at = marked.find(",0", at)) != kNowhere;)
    marked[at] = '.';
  return marked;
}

/// A number of over nine digits stays large, and does not wrap.
int value_of(std::string_view digits) {
  int value = 0;
  for (const char digit : digits) value = std::min(value, 99'999'999) * 10 + (digit - '0');
  return value;
}

}  // namespace

std::size_t TextRow::count(Word::Kind kind) const {
  return std::ranges::count(words, kind, &Word::kind);
}

bool TextRow::is_ruler() const {
  const auto names = std::span(words).subspan(words.front().kind == Word::kMarks ? 1 : 0);
  const auto skips = [](Word a, Word b) { return b.kind != a.kind || b.value != a.value + 1; };
  return names.size() > 2 && names[0].value <= 1 &&
         std::ranges::adjacent_find(names, skips) == names.end();
}

void RowScanner::add(Word::Kind kind, int value, std::string_view text) {
  TextRow& row = rows_[ended_];
  if (row.words.empty()) row.line = line_, row.follows = closings_ < 2;
  row.text += text;
  row.words.push_back({kind, value, row.text.size()});
}

void RowScanner::end_row(bool closed) {
  rows_[ended_].depth = closed ? depth_ : 0;
  if (!rows_[ended_].words.empty()) ++ended_, closings_ = 0;
  if (ended_ == rows_.size()) rows_.emplace_back();
  rows_[ended_].text.clear();
  rows_[ended_].words.clear();
  rows_[ended_].named = false;
}

void RowScanner::take_word(std::string_view word, char next) {
  const std::size_t sign = word[0] == '-' ? 1 : 0;
  std::size_t end = sign;
  while (end < word.size() && word[end] >= '0' && word[end] <= '9') ++end;
  const bool has_dot =
      end > sign && end < word.size() && word[end] == '.' && is_of(word.substr(end + 1), "0");
  TextRow& row = rows_[ended_];
  // "7." numbers a row, unless the next word has such a dot too.
  if (std::exchange(after_number_with_dot_, row.words.empty() && word.ends_with('.') && has_dot) &&
      !has_dot && row.words.size() == 1)
    take_mark('>');
  if (end > sign && (end == word.size() || has_dot)) {
    const int value = value_of(word.substr(sign, end - sign));
    return add(Word::kNumber, sign != 0 ? -value : value, word.substr(0, end));
  }
  const bool has_exponent = end == 1 && contains(lowercase(word), "e+0");
  const double exact = has_exponent ? std::atof(std::string(word).c_str()) : 0.5;
  if (exact == std::floor(exact) && exact < 100)
    return take_word(std::to_string(static_cast<int>(exact)), next);
  take_other(word, next);
}

// A word that is no number: a field's name, a square such as b1, marks, a letter, or prose.
void RowScanner::take_other(std::string_view word, char next) {
  TextRow& row = rows_[ended_];
  const std::string text =
      lowercase(word.size() > 2 && word[0] == 'Q' && is_digits(word.substr(2)) && word[1] >= 'a'
                    ? word.substr(1)
                    : word);
  const int letter = text[0] >= 'a' && text[0] <= 'z' ? text[0] - 'a' + 1 : 0;
  const bool is_numbered = text.size() <= 3 && is_digits(text.substr(1)) && text[1] != '0';
  const bool is_frame = text.size() > 1 && is_of(text, "+-") && contains(text, "+");
  if (depth_ > 0 && (next == ':' || next == '=')) {
    row.named = row.named || !has_digit(text);
  } else if (letter != 0 && is_numbered) {
    end_row();
    ++depth_;
    add(Word::kNumber, value_of(text.substr(1)), text);
    add(Word::kNumber, letter, "");
    take_mark(')');
  } else if (text == "true" || text == "false") {
    add(Word::kNumber, text == "true" ? 1 : 0, text == "true" ? "1" : "0");
  } else if (next != '(' && is_of(text, kSquareMarks) && !is_frame &&
             !(text[0] == '#' && is_numbered)) {
    add(Word::kMarks, -1, text);
  } else if (letter != 0 && text.size() == 1 && next != '(') {
    add(Word::kLetter, letter, text);
  } else if (!is_frame) {
    end_row();
    if (prose_.empty()) prose_ = text;
  }
}

void RowScanner::take_mark(char mark) {
  TextRow& row = rows_[ended_];
  if (contains("[({", {&mark, 1})) {
    if (std::exchange(after_number_with_dot_, false)) row.words.clear();
    end_row();
    ++depth_;
  } else if (mark == ',' && row.words.size() == 1 && row.text.size() > 3) {
    end_row();  // one word has been a whole row
  } else if (contains("])}", {&mark, 1}) && depth_ > 0) {
    end_row(/*closed=*/true);
    --depth_, ++closings_;
  } else if (contains(">)", {&mark, 1}) || (depth_ == 0 && contains(":=", {&mark, 1}))) {
    if (row.words.size() == 1) row.words.clear();  // a label
    end_row();
  }
}

// A row whose bracket is still open goes on in the next line if it cannot be whole yet: it is very
// short, is inside other brackets, or has a column beyond its own length.
bool RowScanner::goes_on(std::size_t carried) const {
  const TextRow& open = rows_[ended_];
  if (depth_ == 0 || open.words.size() > 64) return false;
  if (open.text.size() <= (ended_ == 0 ? carried : 0) + 2) return true;
  const auto is_beyond = [&](Word word) { return word.value > std::ssize(open.words); };
  return open.words.size() > 1 &&
         (depth_ > 1 || open.named || std::ranges::any_of(open.words, is_beyond));
}

std::span<TextRow> RowScanner::scan(std::string_view line, std::size_t number) {
  std::swap(rows_[0], rows_[std::exchange(ended_, 0)]);
  if (depth_ == 0 && number > line_ + 1) closings_ = 2;
  line_ = number;
  prose_.clear();
  const std::size_t carried = rows_[0].text.size();
  std::string plain;
  if (!std::ranges::all_of(line, [](char c) { return c == ' ' || (c >= '0' && c <= '9'); }))
    line = plain = with_blanks_marked(plain_text(line));
  std::size_t quoted_from = kNowhere;
  for (std::size_t at = 0, end = 0; at < line.size(); at = std::max(end, at + 1)) {
    for (end = at; end < line.size() && !kEndsWord[static_cast<unsigned char>(line[end])];) ++end;
    if (end > at) {
      const std::size_t next = depth_ > 0 ? line.find_first_not_of(" \"'", end) : end;
      take_word(line.substr(at, end - at), next >= line.size() ? ' ' : line[next]);
    } else if (line[at] == '"' || line[at] == '\'') {
      // A quoted string of three or more characters is a row of its own, as in "..Q.".
      const std::size_t size = rows_[ended_].text.size();
      if (quoted_from != kNowhere && size > quoted_from + 2) end_row();
      quoted_from = quoted_from == kNowhere ? size : kNowhere;
    } else if (line[at] != ' ') {
      take_mark(line[at]);
    }
  }
  if (line.empty() || !goes_on(carried)) end_row();
  return std::span(rows_).first(ended_);
}

std::string_view squares_of(const TextRow& row, std::span<const TextRow> drawing) {
  const auto is_named = [&](bool first) {
    const auto name = [&](int i) {
      return first ? drawing[i].words.front() : drawing[i].words.back();
    };
    if (drawing.size() < 3 || row.words.size() < 2 || name(0).kind == Word::kMarks) return false;
    const int step = name(1).value - name(0).value;
    return std::abs(step) == 1 && name(2).value - name(1).value == step && name(2).value >= 0;
  };
  const std::size_t begin = is_named(true) ? row.words.front().end : 0;
  const std::size_t end = row.words[row.words.size() - (is_named(false) ? 2 : 1)].end;
  return std::string_view(row.text).substr(begin, end - begin);
}

}  // namespace nqueens

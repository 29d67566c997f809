#include "apps/readers/tokens.hpp"

#include <algorithm>

namespace nqueens::app::readers {
namespace {

using Kind = Token::Kind;

constexpr Text kLabelWords = " solution sol answer board no nr number id index ";
constexpr Text kSizeLabels = " n size queens queen ";
constexpr Text kTotalWords =
    " total totals solutions count models found arrangements placements answers ways ";

bool is_in_word(char c) {
  return is_digit(c) || is_letter(c) || c == '-' || c == '.' || c == '/' || c == '+' || c == '_';
}

Token word_or_number(Text text) {
  // A long list is made of these two cases.
  if (text.size() == 1 && is_digit(text[0])) return {Kind::kWhole, text, text[0] - '0'};
  if (text.size() == 2 && is_digit(text[0]) && is_digit(text[1]))
    return {Kind::kWhole, text, 10 * (text[0] - '0') + text[1] - '0'};

  // A point may end a sentence, or each number of a printed array.
  const Text bare = text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
  if (const auto value = whole_number(bare))
    return {Kind::kWhole, bare, static_cast<int>(std::min<Count>(*value, 1000).value())};
  const bool is_square = is_letter(text[0]) && bare.size() < 4 && is_digits(bare.substr(1));
  if (is_square) return {Kind::kSquare, bare};
  return {has_number(bare) ? Kind::kOtherNumber : Kind::kWord, bare};
}

/// Returns up to two words on one side of a token, in lower case, the nearest first.
std::vector<std::string> words_beside(const std::vector<Token>& tokens, std::size_t place,
                                      int step) {
  std::vector<std::string> words;
  for (std::size_t at = place + step; at < tokens.size() && words.size() < 2; at += step) {
    const Token& token = tokens[at];
    if (token.kind == Kind::kLabelMark) continue;
    if (token.kind != Kind::kWord) break;
    words.push_back(lowercase(token.text));
  }
  words.resize(2);
  return words;
}

bool is_date_or_time(Text number) {
  const std::size_t unit = number.find_last_of("0123456789") + 1;
  if (is_about_time(lowercase(number.substr(unit)))) return true;
  const std::vector<Text> parts = split(number, contains(number, "/") ? '/' : '-');
  const bool has_year = parts.front().size() == 4 || parts.back().size() == 4;
  return contains(number, ":") || (parts.size() == 3 && has_year);
}

}  // namespace

void tokenize(Text line, std::vector<Token>& tokens) {
  tokens.clear();
  const bool has_words = has_letter(line);
  for (std::size_t at = 0; at < line.size();) {
    std::size_t length =
        std::find_if_not(line.begin() + at, line.end(), is_in_word) - line.begin() - at;
    // Among words, 10:30 and 14,200 are each one number.
    if (has_words) length = std::max(length, number_at(line, at));
    const char mark = line[at];
    if (length > 0) {
      tokens.push_back(word_or_number(line.substr(at, length)));
    } else if (mark == '[' || mark == '(' || mark == '{') {
      tokens.push_back({Kind::kOpening, line.substr(at, 1)});
    } else if (mark == ']' || mark == ')' || mark == '}') {
      tokens.push_back({Kind::kClosing, line.substr(at, 1)});
    } else if (mark == ':' || mark == '=' || mark == '>') {
      tokens.push_back({Kind::kLabelMark, line.substr(at, 1)});
    }
    at += std::max<std::size_t>(length, 1);
  }
}

LoneNumber meaning_of_number(const std::vector<Token>& tokens, std::size_t place) {
  const Token& token = tokens[place];
  const std::vector<std::string> before = words_beside(tokens, place, -1);
  const std::vector<std::string> after = words_beside(tokens, place, +1);
  const bool is_named_time = is_about_time(before[0]) && before[0].size() > 3;
  if (is_about_time(after[0]) || is_named_time) return LoneNumber::kLabel;
  if (token.kind != Kind::kWhole) {
    const std::string lower = lowercase(token.text);
    if (lower.ends_with("-queens") || (contains(lower, "x") && board_size(lower)))
      return LoneNumber::kSize;
    if (is_date_or_time(token.text)) return LoneNumber::kLabel;
    return is_among(before[0], kTotalWords) ? LoneNumber::kTotal : LoneNumber::kUnknown;
  }
  if (is_among(before[0], kSizeLabels) || after[0] == "queens") return LoneNumber::kSize;

  // "Solution 3" names one solution, and "Solution 2: 3" is a row that has been cut short.
  const bool is_near_total = is_among(before[1], kTotalWords) && before[1] != "found";
  if (is_among(before[0], kLabelWords) && !is_near_total) return LoneNumber::kLabel;
  const bool is_of_classes =
      meaning_of(before[0]) == Meaning::kClasses || meaning_of(after[0]) == Meaning::kClasses;
  if (is_of_classes) return LoneNumber::kUnknown;
  for (const std::string& word : {before[0], before[1], after[0], after[1]}) {
    if (is_among(word, kTotalWords)) return LoneNumber::kTotal;
  }
  if (after[0] == "solution") return LoneNumber::kTotal;

  const Kind next = place + 1 < tokens.size() ? tokens[place + 1].kind : Kind::kWord;
  const bool opens_a_row = next == Kind::kLabelMark || next == Kind::kOpening;
  return opens_a_row && before[0].empty() ? LoneNumber::kLabel : LoneNumber::kUnknown;
}

}  // namespace nqueens::app::readers

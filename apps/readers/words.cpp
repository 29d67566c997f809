#include "apps/readers/words.hpp"

#include <algorithm>

namespace nqueens::app::readers {
namespace {

constexpr Text kSizeWords = " n size queens board order dimension nxn ";
constexpr Text kCountWords = " count counts total totals solution solutions sols all placements ";
constexpr Text kClassWords = " unique fundamental classes inequivalent ";
constexpr Text kFillerWords = " number num no of for the has found distinct ";
constexpr Text kResultWords = " found got result computed actual answer ours mine ";
constexpr Text kExpectedWords =
    " expected expect exp oeis known published reference ref correct truth want wanted a000170 "
    "a002562 ";
constexpr Text kTimeWords =
    " time elapsed took ns us ms s sec secs second seconds milliseconds min minutes h hours hh ";
constexpr Text kOtherMeasureWords = " per rate speed speedup threads cores ";

/// Splits a name into words in lower case. "numSolutions" is two, and "Q(n)" means "count".
std::vector<std::string> words_of(Text name) {
  std::string text = " ";
  for (const char c : name) {
    const bool starts_word = c >= 'A' && c <= 'Z' && text.back() >= 'a';
    if (starts_word) text += ' ';
    text += is_letter(c) || is_digit(c) ? c : ' ';
  }
  text = lowercase(text) + " ";
  text = replaced(replaced(text, " a n ", " count "), " q n ", " count ");
  std::vector<std::string> words;
  for (const Text word : split(text, ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

Text letters_at_start(Text text) {
  return {text.begin(), std::ranges::find_if_not(text, is_letter)};
}

}  // namespace

std::vector<Text> numbers_in(Text line) {
  std::vector<Text> numbers;
  for (std::size_t at = 0; at < line.size();) {
    const std::size_t length = number_at(line, at);
    if (length != 0) numbers.push_back(line.substr(at, length));
    at += std::max<std::size_t>(length, 1);
  }
  return numbers;
}

bool has_number(Text line) {
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (number_at(line, at) != 0) return true;
  }
  return false;
}

bool has_word(Text text) {
  return std::ranges::any_of(text, [](char c) { return is_letter(c) || (c & 0x80) != 0; });
}

std::string name_of_number(Text number, Text line) {
  const std::size_t at = number.data() - line.data();
  const std::size_t end = line.substr(0, at).find_last_not_of(" \t\v=:\"") + 1;
  const bool is_label = !is_of(line.substr(end, at - end), " \t\v\"");
  const auto is_in_name = [&](char c) {
    return is_letter(c) || (is_label && (c == ' ' || c == '_' || c == '-'));
  };
  std::size_t start = end;
  while (start > 0 && is_in_name(line[start - 1])) --start;
  std::string before = lowercase(trimmed(line.substr(start, end - start)));
  if (before.ends_with(" n") || before.ends_with(" size")) return "n";
  if (is_label && !before.empty()) return before;
  const Text after = letters_at_start(trimmed(line.substr(at + number.size(), 40), " \v-"));
  return std::string(trimmed(before + " " + lowercase(after)));
}

std::optional<int> board_size(Text text) {
  constexpr int kLargest = 99;
  text = trimmed(text, " *\":");
  const std::size_t times = text.find('x');
  const Text side = trimmed(text.substr(0, times));
  if (times != Text::npos && trimmed(text.substr(times + 1)) != side) return std::nullopt;
  const auto n = whole_number(side);
  if (!n || *n > kLargest) return std::nullopt;
  return static_cast<int>(n->value());
}

bool is_about_time(Text lowercase_word) { return is_among(lowercase_word, kTimeWords); }

bool is_permutation(std::vector<int> numbers) {
  std::ranges::sort(numbers);
  const auto skips = [](int a, int b) { return b != a + 1; };
  return !numbers.empty() && (numbers[0] == 0 || numbers[0] == 1) &&
         std::ranges::adjacent_find(numbers, skips) == numbers.end();
}

Meaning meaning_of(Text name) {
  const std::vector<std::string> words = words_of(name);
  const auto has = [&](Text list) {
    return std::ranges::any_of(words, [&](Text word) { return is_among(word, list); });
  };
  if (has(kExpectedWords)) return Meaning::kExpected;
  if (has(kTimeWords) || has(kOtherMeasureWords)) return Meaning::kMeasure;

  const bool is_plain = std::ranges::all_of(words, [](Text word) {
    return is_among(word, kSizeWords) || is_among(word, kCountWords) ||
           is_among(word, kClassWords) || is_among(word, kFillerWords);
  });
  if (has(kClassWords)) return is_plain ? Meaning::kClasses : Meaning::kLikeCount;
  if (has(kCountWords)) return is_plain ? Meaning::kCount : Meaning::kLikeCount;
  if (has(kResultWords)) return Meaning::kLikeCount;
  return is_plain && has(kSizeWords) ? Meaning::kSize : Meaning::kOther;
}

}  // namespace nqueens::app::readers

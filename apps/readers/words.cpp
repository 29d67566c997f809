#include "apps/readers/words.hpp"

#include <algorithm>
#include <regex>

namespace nqueens::app::readers {

std::size_t number_at(std::string_view text, std::size_t at, bool with_commas) {
  const auto digit = [&](std::size_t i) { return i < text.size() && is_digit(text[i]); };
  if (digit(at - 1) || (at > 0 && is_letter(text[at - 1]))) return 0;
  std::size_t end = at + (text[at] == '-' && (at == 0 || text[at - 1] != '-') ? 1 : 0);
  if (!digit(end)) return 0;
  for (; end < text.size(); ++end) {
    const std::string_view mark = text.substr(end, 1);
    const bool is_group = mark == "," && digit(end + 2) && digit(end + 3) && !digit(end + 4);
    const bool joins = contains(".:-/x'_\veE+", mark) || (is_group && with_commas);
    const bool is_exponent = contains("eE", mark) && contains("+-", text.substr(end + 1, 1));
    if (!digit(end) && !(joins && digit(end + (is_exponent ? 2 : 1)))) break;
  }
  return end - at;
}

std::vector<Number> numbers_in(std::string_view line) {
  const auto is_wordy = [](char c) { return is_letter(c) || c == ' ' || c == '_' || c == '-'; };
  std::vector<Number> numbers;
  for (std::size_t at = 0, length = 0; at < line.size(); at += std::max<std::size_t>(length, 1)) {
    if (length = number_at(line, at); length == 0) continue;
    std::size_t end = line.substr(0, at).find_last_not_of(" \t\v=:\"") + 1, start = end;
    const bool is_label = line.substr(end, at - end).find_first_of("=:") != std::string_view::npos;
    while (start > 0 && (is_label ? is_wordy : is_letter)(line[start - 1])) --start;
    const std::string_view rest = trimmed(line.substr(at + length, 40), " \v-");
    const std::string unit = lowercase({rest.begin(), std::ranges::find_if_not(rest, is_letter)});
    std::string name = lowercase(line.substr(start, end - start));
    if (name.ends_with(" n") || name.ends_with(" size")) name = "n";
    const std::string both = is_label && !name.empty() ? name : name + " " + unit;
    numbers.push_back({line.substr(at, length), std::string(trimmed(both)), unit});
  }
  return numbers;
}

std::optional<Count> whole_number(std::string_view text) {
  static const std::regex form(R"((\d+|\d{1,3}([,.'_ \v])(\d{2,3}\2)*\d{3})([.,](00?|0{4,}))?)");
  static const std::regex exponent(R"((\d)\.?(\d*)[eE]\+?(\d\d?))");
  std::match_results<std::string_view::iterator> match;
  if (text.size() > 80 || is_digits(text)) return parse_count(text);
  if (std::regex_match(text.begin(), text.end(), match, exponent)) {  // only if it shows each digit
    const std::string all = match.str(1) + match.str(2);
    const std::size_t length = 1 + std::stoul(match[3]);
    return length <= all.size() && is_of(all.substr(length), "0")
               ? parse_count(all.substr(0, length))
               : std::nullopt;
  }
  if (!std::regex_match(text.begin(), text.end(), match, form)) return {};
  std::string digits = match[1];
  if (digits.ends_with(".000") && digits.size() < 8) return {};  // a thousand times, or decimals?
  std::erase_if(digits, std::not_fn(is_digit));
  return parse_count(digits);
}

std::optional<int> board_size(std::string_view text) {
  const auto sides = split(text, 'x');
  if (sides.size() == 2 && trimmed(sides[0]) == trimmed(sides[1])) text = trimmed(sides[0]);
  const auto n = whole_number(trimmed(text, ":"));
  return n && *n < 100 ? std::optional(static_cast<int>(n->value())) : std::nullopt;
}

Meaning meaning_of(std::string_view name) {
  std::string text;  // in words, with numSolutions as two
  for (char last = ' '; const char c : name) {
    if (c >= 'A' && c <= 'Z' && last >= 'a') text += ' ';
    text += last = is_letter(c) || is_digit(c) ? c : ' ';
  }
  text = replaced(replaced(" " + lowercase(text) + " ", " a n ", " count "), " q n ", " count ");
  bool size = false, count = false, alike = false, other = false;
  for (const std::string_view part : split(text, ' ')) {
    const std::string word(part);
    if (is_among(word, " unique fundamental classes inequivalent a002562 ")) return kClasses;
    if (is_among(word,
                 " count counts total totals solution solutions sols all placements a000170 ")) {
      count = true;
    } else if (is_among(word, " n size queens board order dimension nxn ")) {
      size = true;
    } else {
      alike = alike || is_among(word, " found got result computed actual answer ");
      other = other || !(word.empty() ||
                         is_among(word, " number num no of for the has found distinct oeis "));
    }
  }
  if (!other && (count || (size && !alike))) return count ? kCount : kSize;
  return count || alike ? kLikeCount : kOther;
}

}  // namespace nqueens::app::readers

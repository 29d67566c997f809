// What the words of a header, or those round a number, say of it.
#include "apps/readers/table.hpp"

namespace nqueens::app::readers {

std::vector<Number> numbers_in(Text line) {
  const auto is_wordy = [](char c) { return is_letter(c) || c == ' ' || c == '_' || c == '-'; };
  std::vector<Number> numbers;
  for (std::size_t at = 0, length = 0; at < line.size(); at += std::max<std::size_t>(length, 1)) {
    if (length = number_at(line, at); length == 0) continue;
    std::size_t end = line.substr(0, at).find_last_not_of(" \t\v=:\"") + 1, start = end;
    const bool is_label = !is_of(line.substr(end, at - end), " \t\v\"");
    while (start > 0 && (is_label ? is_wordy : is_letter)(line[start - 1])) --start;
    const Text rest = trimmed(line.substr(at + length, 40), " \v-");
    const std::string unit = lowercase({rest.begin(), std::ranges::find_if_not(rest, is_letter)});
    std::string name = lowercase(line.substr(start, end - start));
    if (name.ends_with(" n") || name.ends_with(" size")) name = "n";
    if (!is_label || name.empty()) name += " " + unit;
    numbers.push_back({line.substr(at, length), std::string(trimmed(name)), unit});
  }
  return numbers;
}

std::optional<int> board_size(Text text) {
  const auto sides = split(trimmed(text, " *\":"), 'x');
  const auto n = whole_number(trimmed(sides[0]));
  if (!n || *n > 99 || trimmed(sides.back()) != trimmed(sides[0])) return {};
  return static_cast<int>(n->value());
}

Meaning meaning_of(Text name) {
  std::string text = " ";  // in words, with numSolutions as two
  for (const char c : name) {
    if (c >= 'A' && c <= 'Z' && text.back() >= 'a') text += ' ';
    text += is_letter(c) || is_digit(c) ? c : ' ';
  }
  text = replaced(replaced(lowercase(text) + " ", " a n ", " count "), " q n ", " count ");
  Meaning meaning = kOther;
  bool is_exact = true, is_alike = false;
  for (const Text word : split(text, ' ')) {
    const auto may_mean = [&](Meaning one, Text words) {
      return is_among(word, words) ? one : kOther;
    };
    const Meaning own = std::max(
        {may_mean(kSize, " n size queens board order dimension nxn "),
         may_mean(kCount, " count counts total totals solution solutions sols all placements "),
         may_mean(kClasses, " unique fundamental classes inequivalent ")});
    meaning = std::max(meaning, own);
    is_alike |= is_among(word, " found got result computed actual answer ours mine ");
    is_exact &= own != kOther || is_among(word, "  number num no of for the has found distinct ");
  }
  if (meaning >= kCount) return is_exact ? meaning : kLikeCount;
  return is_alike ? kLikeCount : is_exact ? meaning : kOther;
}

}  // namespace nqueens::app::readers

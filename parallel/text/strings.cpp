#include "parallel/text/strings.hpp"

#include <algorithm>
#include <cctype>

namespace nqueens {

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool has_digit(std::string_view text) {
  return text.find_first_of(kDigits) != std::string_view::npos;
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDigits) == std::string_view::npos;
}

std::vector<std::string> words_of(std::string_view line) {
  const auto is_at = [&](std::size_t at, int (*kind)(int)) {
    return at < line.size() && kind(static_cast<unsigned char>(line[at])) != 0;
  };
  std::vector<std::string> words;
  for (std::size_t at = 0, end = 0; at < line.size(); at = std::max(end, at + 1)) {
    for (end = at; is_at(end, isalpha);) ++end;
    for (const bool number = end == at; number && is_at(end, isdigit);) {
      if (++end < line.size() && contains(",.'_:-/x\v", line.substr(end, 1)) &&
          is_at(end + 1, isdigit))
        ++end;
    }
    if (end > at) words.push_back(lowercase(line.substr(at, end - at)));
  }
  return words;
}

std::string normalised(std::string_view line) {
  static const std::vector<std::pair<std::string_view, std::string_view>> forms{
      {"\u00A0", "\v"},   {"\u2009", "\v"}, {"\u202F", "\v"}, {"\xA0", "\v"},  {"\u2019", "'"},
      {"\u201C", "\""},   {"\u201D", "\""}, {"\u00D7", "x"},  {"\u2013", "-"}, {"\u2014", "-"},
      {"\u2026", " ..."}, {"`", ""},        {"$", ""},        {"**", ""}};
  std::string result;
  for (std::size_t taken = 0; !line.empty(); line.remove_prefix(taken)) {
    const auto form = std::ranges::find_if(forms, [&](const auto& from) {
      return line[0] == from.first[0] && line.starts_with(from.first);
    });
    const bool wide_digit =
        line.substr(0, 3) >= "\uFF10" && line.substr(0, 3) <= "\uFF19" && line.size() > 2;
    result += wide_digit            ? kDigits.substr(line[2] & 15, 1)
              : form != forms.end() ? form->second
                                    : line.substr(0, 1);
    taken = wide_digit ? 3 : form != forms.end() ? form->first.size() : 1;
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kMost = 48;
  std::string shown(text.substr(0, kMost));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return "'" + shown + (text.size() > kMost ? "...'" : "'");
}

std::string shell_word(std::string_view path) {
  std::string word = path.starts_with('-') ? "./" : "";
  for (const char c : path) word += c == '\'' ? R"('\'')" : std::string(1, c);
  const bool plain = std::ranges::all_of(word, [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("/._-+").find(c) != std::string_view::npos;
  });
  return plain && !word.empty() ? word : "'" + word + "'";
}

std::string as_ranges(const std::vector<int>& numbers) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    text += (first == 0 ? "" : ",") + std::to_string(numbers[first]);
    if (last > first) text += "-" + std::to_string(numbers[last]);
  }
  return text;
}

}  // namespace nqueens

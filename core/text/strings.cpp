#include "core/text/strings.hpp"

#include <algorithm>
#include <array>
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

bool is_of(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

bool is_digits(std::string_view text) { return !text.empty() && is_of(text, kDigits); }

std::vector<std::string> words_of(std::string_view line) {
  const auto is_at = [&](std::size_t at, int (*kind)(int)) {
    return at < line.size() && kind(static_cast<unsigned char>(line[at])) != 0;
  };
  std::vector<std::string> words;
  for (std::size_t at = 0, end = 0; at < line.size(); at = std::max(end, at + 1)) {
    const bool sign = line[at] == '-' && is_at(at + 1, isdigit) && !is_at(at - 1, isalnum) &&
                      (at == 0 || line[at - 1] != '-');
    for (end = sign ? at + 1 : at; is_at(end, isalpha);) ++end;
    for (const bool number = sign || end == at; number && is_at(end, isdigit);) {
      if (++end < line.size() && contains(",.'_:-/x\v", line.substr(end, 1)) &&
          is_at(end + 1, isdigit))
        ++end;
    }
    if (end > at) words.push_back(lowercase(line.substr(at, end - at)));
  }
  return words;
}

std::string plain_text(std::string_view line) {
  // Each range of characters, as UTF-8, and what stands for it. The first that fits holds.
  static constexpr std::string_view kForms[][3] = {
      {"\u00A0", "\u00A0", "\v"}, {"\u2009", "\u2009", "\v"},
      {"\u202F", "\u202F", "\v"}, {"\xA0", "\xA0", "\v"},
      {"\u2018", "\u2019", "'"},  {"\u201C", "\u201D", "\""},
      {"\u00D7", "\u00D7", "x"},  {"\u2013", "\u2014", "-"},
      {"\u2212", "\u2212", "-"},  {"\u2026", "\u2026", " ..."},
      {"\u2502", "\u2503", "|"},  {"\u2551", "\u2551", "|"},
      {"\u2500", "\u257F", "+"},  {"\u2655", "\u2655", "Q"},
      {"\u265B", "\u265B", "Q"},  {"\U0001F451", "\U0001F451", "Q"},
      {"\u00B7", "\u00B7", "."},  {"\u2022", "\u2022", "."},
      {"\u25A1", "\u25A1", "."},  {"\u2B1C", "\u2B1C", "."},
      {"\u25A0", "\u25A0", "#"},  {"\u2B1B", "\u2B1B", "#"},
      {"\uFE0E", "\uFE0F", ""}};
  std::string result;
  while (!line.empty()) {
    const auto fits = [&](const auto& form) {
      const std::string_view next = line.substr(0, form[0].size());
      return form[0] <= next && next <= form[1] && next.size() == form[0].size();
    };
    const bool ascii = static_cast<unsigned char>(line[0]) < 0x80;
    const auto form = ascii ? std::end(kForms) : std::ranges::find_if(kForms, fits);
    const bool known = form != std::end(kForms);
    const bool wide_digit = !ascii && fits(std::array<std::string_view, 2>{"\uFF10", "\uFF19"});
    result += wide_digit ? kDigits.substr(line[2] & 15, 1) : known ? (*form)[2] : line.substr(0, 1);
    line.remove_prefix(wide_digit ? 3 : known ? (*form)[0].size() : 1);
  }
  return result;
}

std::string without_markdown(std::string_view line) {
  std::string text;
  for (; !line.empty(); line.remove_prefix(line.starts_with("**") ? 2 : 1)) {
    if (!line.starts_with("**") && line[0] != '`' && line[0] != '$') text += line[0];
  }
  return plain_text(text);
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

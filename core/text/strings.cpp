#include "core/text/strings.hpp"

#include <algorithm>
#include <cctype>

namespace nqueens {

std::string_view trimmed(std::string_view text, std::string_view characters) {
  const auto is_one = [&](char c) { return std::ranges::find(characters, c) != characters.end(); };
  while (!text.empty() && is_one(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_one(text.back())) text.remove_suffix(1);
  return text;
}

std::string replaced(std::string text, std::string_view part, std::string_view by) {
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; at += by.size())
    text.replace(at, part.size(), by);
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

bool has_digit(std::string_view text) { return std::ranges::any_of(text, is_digit); }
bool has_letter(std::string_view text) { return std::ranges::any_of(text, is_letter); }

bool is_of(std::string_view text, std::string_view characters) {
  return std::ranges::all_of(text, [&](char c) { return std::ranges::count(characters, c) > 0; });
}

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kMost = 48;
  std::size_t length = std::min(text.size(), kMost);
  while (length > 0 && length < text.size() && continues_character(text[length])) --length;
  std::string shown(text.substr(0, length));
  std::ranges::replace_if(
      shown, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return "'" + shown + (length < text.size() ? "...'" : "'");
}

std::string shell_word(std::string_view path) {
  return shell_text((path.starts_with('-') ? "./" : "") + std::string(path));
}

std::string shell_text(std::string_view text) {
  std::string word;
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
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

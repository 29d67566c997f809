// Small string helpers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

inline constexpr std::string_view kBlanks = " \t\n\v\f\r";

std::string_view trimmed(std::string_view text, std::string_view characters = kBlanks);
std::string replaced(std::string text, std::string_view part, std::string_view by);
std::string lowercase(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
bool contains(std::string_view text, std::string_view part);

/// Whether the word is in a list such as " one two three ", which has a blank round every word.
inline bool is_among(std::string_view word, std::string_view list) {
  return contains(list, " " + std::string(word) + " ");
}

bool has_digit(std::string_view text);
bool has_letter(std::string_view text);
bool is_of(std::string_view text, std::string_view characters);
bool is_digits(std::string_view text);
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_letter(char c) { return (c | 32) >= 'a' && (c | 32) <= 'z'; }

/// Whether a byte of UTF-8 is not the first of its character.
inline bool continues_character(char c) { return (c & 0xC0) == 0x80; }

/// Quotes someone's text for a message. It is shortened, and kept to one line.
std::string in_quotes(std::string_view text);

/// Returns the text as one argument of a shell command.
std::string shell_text(std::string_view text);

/// The same for a path, which must not look like an option.
std::string shell_word(std::string_view path);

/// Writes ascending numbers as "1-3,7", the form that `sbatch --array` takes.
std::string as_ranges(const std::vector<int>& numbers);

}  // namespace nqueens

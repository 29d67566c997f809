// Small string helpers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

inline constexpr std::string_view kDigits = "0123456789";

std::string_view trimmed(std::string_view text);
std::string lowercase(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
bool contains(std::string_view text, std::string_view part);
bool has_digit(std::string_view text);
bool is_of(std::string_view text, std::string_view characters);
bool is_digits(std::string_view text);

/// The words and the numbers of a line. A number keeps its sign and the marks within it, as in
/// 14,200 or 0.5 or 10:30 or 8x8, and is parted from a unit that follows it.
std::vector<std::string> words_of(std::string_view line);

/// With ASCII for typographic marks, wide digits, frames, chess queens and squares, and with '\v'
/// for the spaces that typesetting puts within numbers.
std::string plain_text(std::string_view line);

/// The same, without Markdown's marks for bold, code and mathematics.
std::string without_markdown(std::string_view line);

/// Someone's text for a message: in quotes, shortened, and ASCII.
std::string in_quotes(std::string_view text);

/// A path as one argument of a shell command.
std::string shell_word(std::string_view path);

/// Ascending numbers as "1-3,7", the form that `sbatch --array` takes.
std::string as_ranges(const std::vector<int>& numbers);

}  // namespace nqueens

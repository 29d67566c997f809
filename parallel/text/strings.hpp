// Small string helpers, and quantities as people read them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "parallel/text/line_reader.hpp"

namespace nqueens::app {

inline constexpr std::string_view kDigits = "0123456789";

std::string_view trimmed(std::string_view text);
std::string lowercase(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
bool contains(std::string_view text, std::string_view part);
bool has_digit(std::string_view text);
bool is_digits(std::string_view text);

/// The words and the numbers of a line. A number keeps the marks within it, as in 14,200 or 0.5 or
/// 10:30 or 8x8, and is parted from a unit that follows it.
std::vector<std::string> words_of(std::string_view line);

/// With ASCII for typographic marks and wide digits, '\v' for the spaces that typesetting puts
/// within numbers, and none of Markdown's marks for bold, code and mathematics.
std::string normalised(std::string_view line);

/// With '?' for each character that controls a terminal or the direction of text.
std::string printable(std::string_view text);

/// A path as one argument of a shell command.
std::string shell_word(std::string_view path);

/// "850 ms", "12 s", "3.5 h", "210 years".
std::string readable_time(double seconds);

/// "512 KiB", "1.5 GiB".
std::string readable_bytes(std::size_t bytes);

/// Ascending numbers as "1-3,7", the form that `sbatch --array` takes.
std::string as_ranges(const std::vector<int>& numbers);

}  // namespace nqueens::app

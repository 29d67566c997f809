// What the words of a header, or those round a number, say of it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace nqueens::app::readers {

using Text = std::string_view;

/// The largest N that the program counts or lists.
inline constexpr int kLargestSize = 32;

/// Returns the numbers of a line, as `number_at` finds them. They need not be whole.
std::vector<Text> numbers_in(Text line);
bool has_number(Text line);

/// Whether the text has a letter of any alphabet.
bool has_word(Text text);

/// Returns the name of one of a line's numbers, in lower case. That is its label, as in
/// "total time = 3"; or if it has none, the word on each side of it.
std::string name_of_number(Text number, Text line);

/// Reads a whole number up to 99, or a square such as 8x8.
std::optional<int> board_size(Text text);

bool is_about_time(Text lowercase_word);

/// Whether the numbers are those from 0 or from 1, each once, as the columns of a solution are.
bool is_permutation(std::vector<int> numbers);

enum class Meaning {
  kOther,
  kSize,
  kCount,
  kClasses,
  kLikeCount,  ///< it may be the count, as "found" and "computed_count" may
  kExpected,   ///< it holds the published terms, and so proves nothing
  kMeasure,    ///< a time, a rate or a number of threads
};
Meaning meaning_of(Text name);

}  // namespace nqueens::app::readers

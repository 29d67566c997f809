// The numbers of a line, and what a column's name says of it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/basics/count.hpp"
#include "core/text/strings.hpp"

namespace nqueens::app::readers {

/// The length of the number at this place, or 0. It keeps its sign and the marks within it, as in
/// -3 or 14,200 or 0.5 or 10:30 or 8x8. Digits that end a word, as in A000170, are no number.
std::size_t number_at(std::string_view text, std::size_t at, bool with_commas = true);

struct Number {
  std::string_view text;
  std::string name;  ///< its label, as in "total time = 3"; or else the word on each side
  std::string unit;  ///< the word that follows it
};
std::vector<Number> numbers_in(std::string_view line);

/// A whole number, which may have thousands separators, a point and zeros, or an exponent.
std::optional<Count> whole_number(std::string_view text);

/// The same from 0 to 99, or a square such as 8x8.
std::optional<int> board_size(std::string_view text);

/// A name is kSize or kCount only if it is exactly that; kLikeCount if it has a word for a count.
enum Meaning { kOther, kSize, kCount, kLikeCount, kClasses };
Meaning meaning_of(std::string_view name);

/// Whether the word is in the list, which has a blank on each side of each.
inline bool is_among(const std::string& word, std::string_view list) {
  return contains(list, " " + word + " ");
}

}  // namespace nqueens::app::readers

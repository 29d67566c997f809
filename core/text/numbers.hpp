// Numbers as people and spreadsheets write them.
#pragma once

#include <optional>
#include <string_view>

#include "core/basics/count.hpp"

namespace nqueens {

/// The length of the number at this place, or 0. It keeps its sign and the marks within it, as in
/// -3 or 14,200 or 0.5 or 10:30 or 8x8. Digits that end a word, as in A000170, are no number.
std::size_t number_at(std::string_view text, std::size_t at, bool with_commas = true);

/// It may have thousands separators, a point and zeros, or an exponent that hides no digit.
/// "12.000" has two meanings, and so has no value.
std::optional<Count> whole_number(std::string_view text);

}  // namespace nqueens

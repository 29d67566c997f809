// Numbers as people and spreadsheets write them.
#pragma once

#include <optional>
#include <string_view>

#include "core/basics/count.hpp"

namespace nqueens {

/// Returns the length of the number that starts at this place, or 0. A number keeps its sign and
/// the marks within it, as in -3, 14,200, 0.5, 10:30 and 8x8. Digits that end a word, as in
/// A000170, are no number.
std::size_t number_at(std::string_view text, std::size_t at, bool with_commas = true);

/// Reads a whole number. It may have thousands separators, or a point and zeros. "12.000" could be
/// either, and so has no value. It may have an exponent only if that hides no digit.
std::optional<Count> whole_number(std::string_view text);

}  // namespace nqueens

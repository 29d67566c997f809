// Whole numbers as spreadsheets and people write them.
#pragma once

#include <nqueens/count.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace nqueens::app::terms {

/// Whether a cell marks a term as unknown: "?", "n/a", nothing.
bool is_open(std::string_view text);

/// Whether a cell is meant as a number, even a malformed one.
bool is_numeric(std::string_view text);

/// The 8 of "8", "n=8", "a(8)" or "8x8"; any other text as it is.
std::string_view bare_size(std::string_view text);

/// Allows thousands separators and a zero fraction. Nothing for an open term. Throws
/// std::invalid_argument, with the cause, for what is malformed, rounded or ambiguous.
std::optional<Count> parse_number(std::string_view text);

/// With a thin space for each of the spaces that typesetting puts within numbers, and ASCII for
/// typographic quotes and full-width digits.
std::string normalised(std::string_view line);

/// Stands for every kind of space that does not separate cells.
inline constexpr char kThinSpace = '\v';

}  // namespace nqueens::app::terms

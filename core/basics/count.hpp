// Arithmetic and parsing of counts beyond what the public class offers.
#pragma once

#include <nqueens/count.hpp>

#include <optional>
#include <string_view>

namespace nqueens {

/// The value of a string of decimal digits; nothing if it is anything else or passes 128 bits.
std::optional<Count> parse_count(std::string_view digits);

/// Divides a weighted sum by the divisor of its weights. A remainder proves a miscount.
Count divide_exactly(Count sum, unsigned divisor);

inline Count operator*(unsigned weight, Count count) { return count.value() * weight; }
inline double to_double(Count count) { return static_cast<double>(count.value()); }

}  // namespace nqueens

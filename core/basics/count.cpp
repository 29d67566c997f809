#include "core/basics/count.hpp"

#include <algorithm>
#include <ostream>

namespace nqueens {

std::string to_string(Count count) {
  std::string digits;
  Count::Value rest = count.value();
  do {
    digits.push_back(static_cast<char>('0' + rest % 10));
    rest /= 10;
  } while (rest != 0);
  std::reverse(digits.begin(), digits.end());
  return digits;
}

std::ostream& operator<<(std::ostream& stream, Count count) { return stream << to_string(count); }

std::optional<Count> parse_count(std::string_view digits) {
  if (digits.empty()) return std::nullopt;
  constexpr Count::Value kMost = ~Count::Value{0};
  Count::Value value = 0;
  for (const char character : digits) {
    if (character < '0' || character > '9') return std::nullopt;
    const auto digit = static_cast<unsigned>(character - '0');
    if (value > kMost / 10 || value * 10 > kMost - digit) return std::nullopt;
    value = value * 10 + digit;
  }
  return value;
}

Count divide_exactly(Count sum, unsigned divisor) {
  if (sum.value() % divisor != 0) {
    throw CheckFailed("the weighted sum " + to_string(sum) + " is no multiple of " +
                      std::to_string(divisor) + ", so some part of it was miscounted");
  }
  return sum.value() / divisor;
}

}  // namespace nqueens

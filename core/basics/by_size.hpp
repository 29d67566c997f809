// Looks up a tuned constant that changes in steps with a size, such as the board's.
#pragma once

#include <initializer_list>

namespace nqueens {

struct SizeStep {
  int from_size;
  int value;
};

/// Returns the value of the last step that size `n` reaches, or `smallest` if it reaches none. For
/// example, by_size(n, 8, {{26, 2}, {28, 1}}) is 8 up to N=25, 2 for 26 and 27, and then 1.
constexpr int by_size(int n, int smallest, std::initializer_list<SizeStep> steps) {
  int value = smallest;
  for (const SizeStep step : steps) {
    if (n >= step.from_size) value = step.value;
  }
  return value;
}

}  // namespace nqueens

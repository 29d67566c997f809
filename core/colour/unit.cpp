#include "core/colour/unit.hpp"

namespace nqueens::colour {

std::vector<Mask> subsets(Mask lines, int size) {
  std::vector<Mask> found;
  Mask subset = 0;
  do {
    if (std::popcount(subset) == size) found.push_back(subset);
    subset = (subset - lines) & lines;
  } while (subset != 0);
  return found;
}

}  // namespace nqueens::colour

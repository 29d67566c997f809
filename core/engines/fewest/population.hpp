// Estimates the count of any board from a population of partial boards.
//
// Each board of the population stands for some number of boards of its depth, its weight. A step
// gives each one the children of its tightest line, and keeps a child with some probability p. Her
// weight is then her parent's over p. So the weights at the last depth add up to an unbiased
// estimate of the count, however the probabilities are chosen.
//
// They are chosen in proportion to a guess at the solutions that a board stands for, which is what
// makes the variance small. If no child is ever dropped, the result is exact.
#pragma once

#include <memory>

#include "core/plan/plan.hpp"

namespace nqueens::fewest {

struct Generation {
  double count = 0;           ///< the estimate
  std::size_t solutions = 0;  ///< how many solutions the estimate rests on
  bool exact = true;
};

class Population {
 public:
  /// The memory that each board of a population takes.
  static constexpr std::size_t kBytesEach = 800;

  virtual ~Population() = default;

  /// Returns one independent estimate, from about `size` boards at each depth.
  virtual Generation run(const Board& board, std::size_t size, Random& random,
                         const Stop& stop) = 0;
};

std::unique_ptr<Population> make_population(Simd simd);

}  // namespace nqueens::fewest

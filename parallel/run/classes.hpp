// From a total to the number of classes, by searching for the solutions that a turn leaves
// unchanged.
#pragma once

#include <nqueens/nqueens.hpp>

#include "core/board/symmetry.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens {

struct Searched {
  Count count;
  double cpu_seconds = 0;
};

Searched count_invariant(const Problem& problem, const Resources& resources, Turn turn);

/// If a report of the empty board has a total, replaces it by the classes and adds the time taken.
void turn_into_classes(Report& report, const Resources& resources);

}  // namespace nqueens

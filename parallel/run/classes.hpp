// From a total to the number of classes, by searching for the solutions that a turn leaves
// unchanged.
#pragma once

#include <nqueens/nqueens.hpp>

#include "core/board/symmetry.hpp"
#include "parallel/run/request.hpp"

namespace nqueens {

struct Searched {
  Count count;
  double cpu_seconds = 0;
};

Searched count_invariant(const Request& request, Turn turn);

/// If the options ask for classes and the report has a total, replaces it and adds the time taken.
void apply_unique(const Request& request, Report& report);

}  // namespace nqueens

// The oracle: textbook backtracking on arrays, with no bit tricks and no symmetry.
#pragma once

#include "core/basics/count.hpp"
#include "core/basics/stop.hpp"
#include "core/board/problem.hpp"

namespace nqueens::reference {

/// Visits, in lexicographic order, every non-attacking placement of the first `rows` rows on
/// allowed squares. With all the rows these are the solutions.
void for_each_placement(const Problem& problem, int rows, const PlacementVisitor& visit,
                        const Stop& stop = {});

Count count(const Problem& problem, const Stop& stop = {});

}  // namespace nqueens::reference

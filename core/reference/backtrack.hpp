// The oracle: textbook backtracking on arrays, with no bit tricks and no symmetry.
#pragma once

#include <span>

#include "core/board.hpp"
#include "core/count.hpp"
#include "core/stop.hpp"

namespace nqueens::reference {

/// Visits, in lexicographic order, every non-attacking placement of the first `rows` rows that
/// starts with `prefix`. With rows = n these are the solutions.
void for_each_placement(int n, int rows, std::span<const int> prefix, const PlacementVisitor& visit,
                        const Stop& stop = {});

Count count(int n, std::span<const int> prefix = {}, const Stop& stop = {});

}  // namespace nqueens::reference

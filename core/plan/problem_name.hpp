// How messages name a problem, and the queens that make it impossible.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/board/problem.hpp"

namespace nqueens {

/// Returns "N=8", "N=8 with prefix 2,4", or with a hash of its squares, "N=8 on board 5d41402a".
std::string name_of(const Problem& problem);

/// Names the first two of these queens that attack each other, as in "1,2 and 2,3". Returns an
/// empty string if none do. Rows and columns count from 1.
std::string attack_among(std::vector<std::pair<int, int>> queens,
                         const std::vector<int>& prefix = {});

}  // namespace nqueens

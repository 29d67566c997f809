// The unweighted path: subtasks are searched in parallel and merged in lexicographic order.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/run/request.hpp"

namespace nqueens {

using PrefixVisitor = std::function<void(std::span<const int>, Count)>;

/// Counts by prefix in one search of the whole tree, and returns the CPU seconds that it took.
double count_prefixes(const Request& request, int rows, const PrefixVisitor& visit);

}  // namespace nqueens

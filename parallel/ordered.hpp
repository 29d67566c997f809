// The unweighted path: subtasks are searched in parallel and merged in lexicographic order.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/setup.hpp"

namespace nqueens {

using PrefixVisitor = std::function<void(std::span<const int>, Count)>;

/// `count_by_prefix`, which also returns the CPU seconds that it took.
double count_prefixes(const Setup& setup, int rows, const PrefixVisitor& visit);

}  // namespace nqueens

// Counts by prefix, each through a plan of its own.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/api/executor.hpp"
#include "parallel/run/request.hpp"

namespace nqueens {

using PrefixReportVisitor = std::function<void(std::span<const int> columns, const Report&)>;

/// Gives the report of each prefix of `ask.by_prefix` rows, until one is unfinished. Without a
/// checkpoint, small prefixes are searched together instead, and their reports have only a count.
/// Once every prefix has a count, their sum is checked.
void tally_by_prefix(const Ask& ask, int n, const Options& options, const Batch& batch,
                     const Executor& execute, const PrefixReportVisitor& visit);

/// Returns the problems that such a count works on, each with the number of prefixes that it
/// stands for.
std::vector<std::pair<Problem, int>> problems_by_prefix(const Request& request, int rows);

}  // namespace nqueens

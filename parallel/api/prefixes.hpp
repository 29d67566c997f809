// Counts by prefix, each through a plan of its own.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/run/request.hpp"
#include "parallel/sharing/dispatcher.hpp"

namespace nqueens {

/// Gives each prefix's report, until one is unfinished. Without a checkpoint, small
/// prefixes are searched together instead, and their reports have only a count. Once every
/// prefix has a count, their sum is checked.
void tally_by_prefix(const Executor& execute, const Request& request, int rows, const Batch& batch,
                     const std::function<void(std::span<const int>, const Report&)>& visit);

/// What all the prefixes cost, from a sample of them. A stop request ends it with what it has.
Estimate estimate_by_prefix(const Request& request, int rows, double seconds);

}  // namespace nqueens

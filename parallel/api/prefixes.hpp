// Counts by prefix, each through a plan of its own.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/checkpoint/dispatcher.hpp"
#include "parallel/run/request.hpp"

namespace nqueens {

/// Visits each placement of the first rows in order, with its columns from 1 and the problem that
/// has its count. Where the board is its own mirror image, two prefixes share one problem.
void for_each_prefix(const Request& request, int rows,
                     const std::function<void(std::span<const int>, const Problem&)>& visit);

/// Gives each prefix's report, until one is unfinished. Without a checkpoint, small
/// prefixes are searched together instead, and their reports have only a count.
void tally_by_prefix(const Executor& execute, const Request& request, int rows, const Batch& batch,
                     const std::function<void(std::span<const int>, const Report&)>& visit);

/// What all the prefixes cost, from a sample of them. A stop request ends it with what it has.
Estimate estimate_by_prefix(const Request& request, int rows, double seconds);

}  // namespace nqueens

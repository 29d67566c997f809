// An estimate for several counts together.
#pragma once

#include <utility>
#include <vector>

#include "parallel/run/request.hpp"

namespace nqueens {

/// What a stop request does, once there are two samples.
enum class OnStop { kThrow, kReport };

/// Each problem is counted once, and its count is taken the given number of times.
Estimate estimate_sum(const Request& request, std::vector<std::pair<Problem, int>> problems,
                      double seconds, OnStop on_stop);

/// The 99.9% interval of the count; nothing if it rests on too few samples.
std::optional<Interval> plausible_counts(const Estimate& estimate);

}  // namespace nqueens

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

}  // namespace nqueens

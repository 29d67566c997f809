// The colour engine's standard work.
//
// Its units were drawn from those of the ring plan, in proportion to a model of their time. From
// N=24 each is thinned to a few of its bases, so that a round is short. They are named by their
// black lines, and not by their numbers in the plan.
#pragma once

#include <vector>

#include "core/plan/standard_work.hpp"

namespace nqueens::colour {

/// Returns the sizes that have standard work, in rising order.
std::vector<int> standard_sizes();

/// Returns the work of one of the standard sizes. Its plan is a RingPlan.
StandardWork standard_work(int n);

}  // namespace nqueens::colour

// Chooses the plans that a count with a checkpoint works on.
#pragma once

#include <vector>

#include "parallel/evidence/evidence.hpp"
#include "parallel/run/request.hpp"

namespace nqueens::checkpoint {

/// Returns the plan that gives the count's report, and then any others that have lost work to a
/// discard. Throws std::invalid_argument if the request is to confirm a count that is unfinished.
std::vector<const Engine*> plans_to_finish(const Request& request, const Evidence& evidence);

}  // namespace nqueens::checkpoint

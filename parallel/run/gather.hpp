// Finds all the solutions of a board that has few, in any order and on all threads, and sorts them.
#pragma once

#include <optional>
#include <vector>

#include "parallel/run/request.hpp"

namespace nqueens {

/// Returns the solutions that the question wants, in order. Returns nothing if the engine would be
/// quicker to list them in order, or if there prove to be too many to hold.
std::optional<std::vector<Placement>> gather_solutions(const Request& request,
                                                       const Engine& engine);

}  // namespace nqueens

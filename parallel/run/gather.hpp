// Finds all the solutions of a board that has few, in any order and on all threads, and sorts them.
#pragma once

#include <optional>
#include <vector>

#include "parallel/run/request.hpp"

namespace nqueens {

/// Those that the question wants, in order; nothing if the engine would rather list in order, or
/// if they prove too many to hold.
std::optional<std::vector<Placement>> gather_solutions(const Request& request,
                                                       const Engine& engine);

}  // namespace nqueens

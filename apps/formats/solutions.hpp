// Prints solutions in the formats of `list`.
#pragma once

#include <cstdint>
#include <string_view>

#include <nqueens/nqueens.hpp>
#include "apps/cli/output.hpp"

namespace nqueens::app {

/// Prints the first `limit` solutions, and returns how many there were.
std::uint64_t print_solutions(int n, const Options& options, std::string_view format,
                              std::uint64_t limit, Output& output);

}  // namespace nqueens::app

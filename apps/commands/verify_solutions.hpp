#pragma once

#include "apps/cli/command_line.hpp"

namespace nqueens::app {

/// Runs `verify --solutions PATH`. A `partial` list may lack some solutions.
ExitCode verify_solutions(const Arguments& arguments, Text path, bool partial, Output& output);

}  // namespace nqueens::app

#pragma once

#include "apps/cli/command_line.hpp"

namespace nqueens::app {

/// `verify --solutions PATH`. A `partial` list may lack some.
ExitCode verify_solutions(const Arguments& arguments, Text path, bool partial, Output& output);

}  // namespace nqueens::app

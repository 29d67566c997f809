// What every program does around its command: signals, logging, and errors as exit codes.
#pragma once

#include <exception>
#include <functional>

#include "apps/cli/arguments.hpp"
#include "apps/cli/output.hpp"

namespace nqueens::app {

/// Runs `body`, and turns what it throws into one line on standard error and an exit code.
int run_program(const std::function<ExitCode(Output&)>& body);

ExitCode exit_code_for(const std::exception& error);

}  // namespace nqueens::app

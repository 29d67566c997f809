// Declares the commands and their options, with their help. Parsing then fills in `to`.
#pragma once

#include <CLI/CLI.hpp>

#include "apps/cli/arguments.hpp"

namespace nqueens::app {

void declare_count(CLI::App& app, Arguments& to);
void declare_all(CLI::App& app, Arguments& to);

}  // namespace nqueens::app

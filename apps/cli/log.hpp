// Messages on standard error, a line each.
#pragma once

#include <string_view>

#include "apps/cli/arguments.hpp"

namespace nqueens::app::log {

/// Warnings show unless quiet; information also on a terminal or with --progress; all if verbose.
void configure(const Arguments& arguments);

/// Whether standard error is a terminal that can redraw a line.
bool on_terminal();

void debug(std::string_view message);
void info(std::string_view message);

/// Information that shows unless quiet.
void notice(std::string_view message);
void warn(std::string_view message);
void error(std::string_view message);

}  // namespace nqueens::app::log

// Messages on standard error, a line each.
#pragma once

#include <string_view>

#include "apps/cli/arguments.hpp"

namespace nqueens::app::log {

/// Chooses which messages show. Errors always do, and warnings do unless --quiet is given.
/// Information shows on a terminal or with --progress, and --verbose shows everything.
void configure(const Arguments& arguments);

/// Whether standard error is a terminal that can redraw a line.
bool on_terminal();

void debug(std::string_view message);
void info(std::string_view message);

/// Logs information that shows whenever warnings do.
void notice(std::string_view message);
void warn(std::string_view message);
void error(std::string_view message);

}  // namespace nqueens::app::log

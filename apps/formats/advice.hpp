// What to tell a user about counts that are unfinished, or easily misread.
#pragma once

#include <string>

#include "parallel/api/checkpoints.hpp"

namespace nqueens::app {

/// Says how far the plan has come, and gives a command that finishes it.
std::string advice_on(const Unfinished& plan);

/// Returns what a reader of these counts might overlook: that a number is not Q(N), or that a count
/// by prefixes lacks some.
std::vector<std::string> cautions_on(const std::vector<Report>& reports, bool bare_number);

/// Warns once if counts with no checkpoint will take over ten minutes.
void caution_if_long(const std::vector<int>& sizes, const Options& options);

}  // namespace nqueens::app

// What to do about a count that a checkpoint has not finished.
#pragma once

#include <string>

#include "parallel/evidence/evidence.hpp"

namespace nqueens::app {

/// The start of a shell command that counts the report's problem.
std::string count_command(const Report& report);

/// How far the account has come, and a command that finishes it.
std::string advice_on(const checkpoint::Evidence& evidence, const checkpoint::Account& account);

/// What a reader of these finished and unfinished counts might overlook: that a number is not Q(N),
/// or that a count by prefixes lacks some.
std::vector<std::string> cautions_on(const std::vector<Report>& reports, bool bare_number);

}  // namespace nqueens::app

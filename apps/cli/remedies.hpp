// The commands that messages suggest. Each must work if it is run as printed.
#pragma once

#include <exception>
#include <string>

#include "parallel/api/objections.hpp"

namespace nqueens::app {

/// Returns the exception's message. If the library has said what is at fault, it adds what to do.
std::string explain(const std::exception& error);

/// Returns the start of a shell command that counts the problem.
std::string count_command(const Problem& problem);

std::string discard_command(const std::string& checkpoint, const std::string& file);

/// A finding or a discard does not reach the copies of a total that have left its folder.
inline constexpr std::string_view kEarlierRecordsAreVoid =
    "any record or report that was made of this count before now is void; make it again at the end";

}  // namespace nqueens::app

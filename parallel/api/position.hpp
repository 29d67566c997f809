// The forms of a board file. Each reader throws std::invalid_argument, with the line.
#pragma once

#include <nqueens/nqueens.hpp>

#include "core/text/line_reader.hpp"

namespace nqueens::board_files {

inline constexpr std::string_view kForms =
    "a board is a grid of . and Q and *, one line of N columns, or CSPLib's letting n, blocks and "
    "init";

/// Reads a grid, or one line of columns, from the line `first` on.
Position read_drawing(std::string_view first, LineReader& lines);

/// Reads a parameter file of CSPLib's problems 79 and 80, from the line `first` on.
Position read_parameters(std::string_view first, LineReader& lines);

/// Reads a number that must lie within a range. `what` names it for the message.
int number_between(int least, int most, std::string_view text, const std::string& what,
                   const LineReader& lines, std::size_t line);

}  // namespace nqueens::board_files

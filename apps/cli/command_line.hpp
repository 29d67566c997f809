#pragma once

#include <string>
#include <vector>

#include "apps/cli/arguments.hpp"

namespace nqueens::app {

/// The MPI program has `count` alone.
enum class Program { kPlain, kMpi };

/// Parses the words after the program's name. Throws std::invalid_argument.
Arguments parse_command_line(std::vector<std::string> words, Program program);

/// Reads the file of --board into the sizes and the options. Under MPI only rank 0 can see it.
void read_board(Arguments& arguments);

}  // namespace nqueens::app

// Reads a table of counts by the rules in docs/files.md. It does not know what the counts should
// be.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/basics/count.hpp"
#include "core/text/line_reader.hpp"

namespace nqueens::app::readers {

inline constexpr std::size_t kMostTableMebibytes = 1024;

/// What the command line says of the file.
struct Wanted {
  bool unique = false;  ///< counts of classes
  std::string column{}, pattern{};
  std::vector<int> sizes{};  ///< for a bare list
};

struct Term {
  std::optional<Count> value;  ///< absent if the file marks it as unknown
  std::size_t line = 0;
  std::string column{};  ///< as in "column 2"
};

struct Reading {
  std::map<int, Term> terms;       ///< by n
  std::vector<std::string> notes;  ///< on how the file was read
};

/// Throws std::invalid_argument, with the line, the cause and what to do.
Reading read_terms(LineReader& input, const Wanted& wanted);

}  // namespace nqueens::app::readers

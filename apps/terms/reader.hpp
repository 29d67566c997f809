// Reads the terms of a sequence from the files that people have: b-files, OEIS `stripped` lines and
// the internal format, pasted lists, tables, and JSON.
#pragma once

#include <iosfwd>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/basics/count.hpp"

namespace nqueens::app::terms {

struct Term {
  std::optional<Count> value;  ///< absent if the file marks it as unknown
  std::size_t line = 0;
  std::string column{};  ///< as in "column 2"
};

struct Reading {
  std::map<int, Term> terms;  ///< by n
  std::vector<std::string> warnings;
  std::vector<std::string> errors;  ///< a row that could not be read, each
};

/// The totals, or the counts of classes if `unique`. Throws std::invalid_argument, with the line
/// and the cause, if the text is past a limit or has no such term that can be read.
Reading read(std::istream& stream, const std::string& name, bool unique);

/// "-" is standard input.
Reading read_file(const std::string& path, bool unique);

}  // namespace nqueens::app::terms

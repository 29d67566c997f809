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

inline constexpr std::size_t kMostMebibytes = 1024;

/// The totals, or the counts of classes if `unique`; from that `column` alone, if one is named.
/// Throws std::invalid_argument, with the line and the cause, if there is no such term to read.
Reading read(std::istream& stream, const std::string& name, bool unique,
             const std::string& column = "");

}  // namespace nqueens::app::terms

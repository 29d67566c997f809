// Reads the terms of a sequence from the files that people have: b-files, OEIS `stripped` lines and
// the internal format, pasted lists, tables, and JSON.
#pragma once

#include <iosfwd>
#include <string>

#include "apps/terms/collector.hpp"

namespace nqueens::app::terms {

/// The totals, or the counts of classes if `unique`. Throws std::invalid_argument, with the line
/// and the cause, if the text is ambiguous or has no such term.
Reading read(std::istream& stream, const std::string& name, bool unique);

/// "-" is standard input.
Reading read_file(const std::string& path, bool unique);

}  // namespace nqueens::app::terms

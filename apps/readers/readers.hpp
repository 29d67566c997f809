// Reads tables of counts and lists of solutions, by the rules in docs/files.md. It knows neither
// what the counts should be nor what a solution is.
//
// Nothing that holds a number is skipped in silence. A line is a row, a header, a title, a label or
// a comment. Any other line makes the reader throw std::invalid_argument, with the cause.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/text/line_reader.hpp"
#include "core/text/numbers.hpp"

namespace nqueens::app::readers {

/// What the command line says of a table.
struct Wanted {
  bool unique = false;  ///< counts of classes
  std::string column{}, pattern{};
  std::vector<int> sizes{};  ///< for a bare list
};

/// What a file gives as the count of one size.
struct Term {
  enum class Form {
    kWhole,
    kOpen,     ///< the file marks it as unknown
    kWrong,    ///< it cannot be a count: it is negative, a fraction, a word or empty
    kUnclear,  ///< it may stand for the right count, but does not say which digits that has
  };

  std::optional<int> n;  ///< absent if the row's size is unclear
  Form form;
  Count value;  ///< if it is whole
  std::string written;
  std::string fault;  ///< why it is wrong or unclear
  std::size_t line;
  std::string column;  ///< as in "column 2"
};

struct Reading {
  std::vector<Term> terms;         ///< by n; a row that repeats an earlier one is left out
  std::vector<std::string> notes;  ///< on how the file was read, and what was not
};

Reading read_terms(LineReader& input, const Wanted& wanted);

/// What a list gives as one solution.
struct Listed {
  static constexpr int kNoQueen = -1000;  ///< in a row that has none, or more than one

  std::span<const int> columns;  ///< of each row's queen, from `base`
  int base;
  bool is_drawn;
  std::size_t line;
};
using Visit = std::function<void(const Listed&)>;

/// A number of solutions that a list states.
struct StatedTotal {
  Count value;
  std::size_t line;
};

/// Visits each solution. All have `size` columns, or as many as the first.
std::vector<StatedTotal> read_list(LineReader& input, std::optional<int> size, const Visit& visit);

}  // namespace nqueens::app::readers

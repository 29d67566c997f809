// Reads tables of counts and lists of solutions, by the rules in docs/files.md. It knows neither
// what the counts should be nor what a solution is. Refusals are std::invalid_argument.
#pragma once

#include <functional>
#include <map>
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

struct Term {
  std::optional<Count> value;  ///< absent if the file marks it as unknown
  std::size_t line = 0;
  std::string column{};  ///< as in "column 2"
};

struct Reading {
  std::map<int, Term> terms;       ///< by n
  std::vector<std::string> notes;  ///< on how the file was read
};

Reading read_terms(LineReader& input, const Wanted& wanted);

/// What a list gives as one solution.
struct Listed {
  static constexpr int kNoQueen = -1000;  ///< or more than one

  std::span<const int> columns;  ///< of each row's queen, from `base`
  int base;
  bool is_drawn;
  std::size_t line;
};
using Visit = std::function<void(const Listed&)>;

/// All have `size` columns, or as many as the first. Returns the totals that the list states.
std::vector<Term> read_list(LineReader& input, std::optional<int> size, const Visit& visit);

}  // namespace nqueens::app::readers

// Reads a list of solutions by the rules in docs/files.md. It does not know what a solution is.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/basics/count.hpp"
#include "core/text/line_reader.hpp"

namespace nqueens::app::readers {

inline constexpr std::size_t kMostListMebibytes = 8192;

/// What the list gives as one solution.
struct Listed {
  static constexpr int kNoQueen = -1000;  ///< or more than one

  std::span<const int> columns;  ///< of each row's queen
  int base;                      ///< what they count from
  bool is_drawn;
  std::size_t line;
};

struct StatedTotal {
  Count value;
  std::size_t line;
};

/// Visits each, and returns the totals that the list states. All have `size` columns, or as many as
/// the first. Throws std::invalid_argument for a line that may be data and cannot be read.
std::vector<StatedTotal> read_list(LineReader& input, std::optional<int> size,
                                   const std::function<void(const Listed&)>& visit);

}  // namespace nqueens::app::readers

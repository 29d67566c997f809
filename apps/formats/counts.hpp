// Prints counts in the formats of `count` and `merge`.
#pragma once

#include <span>
#include <vector>

#include "apps/cli/arguments.hpp"
#include "apps/cli/output.hpp"

namespace nqueens::app {

/// The columns from 1; nothing if the board is more than a prefix.
std::optional<std::vector<int>> prefix_of(const Report& report);

/// "N=8", "N=8 with prefix 2,4", or "N=4 on board .*../..../..../....".
std::string name_of(const Report& report);

class CountPrinter {
 public:
  /// Throws std::invalid_argument if the format cannot hold these sizes with these arguments.
  CountPrinter(const Arguments& arguments, const std::vector<int>& sizes, bool several,
               Output& output);

  /// A report that has a count.
  void print(const Report& report);

  /// One line of `--by-prefix`, which has no run details.
  void print(int n, std::span<const int> prefix, Count count);

 private:
  void print(int n, std::span<const int> prefix, Count count, const Report* details);

  const Arguments& arguments_;
  bool several_;
  Output& output_;
  bool started_ = false;
};

}  // namespace nqueens::app

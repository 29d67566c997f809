// Prints counts in the formats of `count` and `merge`.
#pragma once

#include <span>
#include <vector>

#include "apps/cli/arguments.hpp"
#include "apps/cli/output.hpp"

namespace nqueens::app {

Problem problem_of(const Report& report);

/// Returns the report's prefix, with columns from 1. Returns nothing if its board is no prefix.
std::optional<std::vector<int>> prefix_of(const Report& report);

/// Returns the name that messages give to the report's problem.
std::string name_of(const Report& report);

class CountPrinter {
 public:
  /// Throws std::invalid_argument if the format cannot hold these sizes with these arguments.
  static void check(const Arguments& arguments, const std::vector<int>& sizes);

  /// If the counts are `mixed`, of several boards, a board's plain line names it.
  CountPrinter(const Arguments& arguments, bool mixed, Output& output)
      : arguments_(arguments), mixed_(mixed), output_(output) {}

  /// Prints a report, which must have a count.
  void print(const Report& report);

  /// Prints one line of `--by-prefix`, which has no run details.
  void print(int n, std::span<const int> prefix, Count count);

 private:
  void print(int n, std::span<const int> prefix, Count count, const Report* details);
  [[nodiscard]] std::string squares_of(int n, const Report* details) const;
  [[nodiscard]] std::string label_of(int n, std::span<const int> prefix,
                                     const Report* details) const;

  const Arguments& arguments_;
  bool mixed_;
  Output& output_;
  bool started_ = false;
};

}  // namespace nqueens::app

// Checks someone's list of solutions: which are valid, and which are there twice.
#pragma once

#include <functional>
#include <iosfwd>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/board/problem.hpp"

namespace nqueens::app::solutions {

/// They take 20 bytes each, to find those that are repeated.
inline constexpr std::size_t kMostSolutions = 20'000'000;
inline constexpr std::size_t kMostMebibytes = 8192;

struct Findings {
  int n = 0;
  std::size_t read = 0;
  std::size_t valid = 0;  ///< and distinct
  std::size_t invalid = 0, repeated = 0;
  std::vector<std::string> faults{};  ///< the first few of each kind, by line
  std::size_t header_line = 0;        ///< of numbers that were taken for a header
  bool has_text = false;
  int base = 1;  ///< what the list counts its columns from

  /// Whether it has the solution, which counts from 1; or if `unique`, its class.
  std::function<bool(std::span<const int>)> holds{};
};

/// With no `problem` it is the empty board of the first solution's size. If `unique`, solutions of
/// one class repeat each other. Throws std::invalid_argument for a line that looks like a solution
/// and cannot be read, for a list whose form would have to be guessed, and past the limits.
Findings check(std::istream& stream, const std::string& name, const std::optional<Problem>& problem,
               bool unique);

/// Whether the text is a line of five or more numbers that are a solution, from 0 or from 1.
bool is_a_solution(std::string_view text);

}  // namespace nqueens::app::solutions

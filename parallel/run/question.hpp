// What is counted.
#pragma once

#include <nqueens/nqueens.hpp>

#include <optional>

#include "core/board/problem.hpp"
#include "core/board/symmetry.hpp"
#include "core/plan/problem_name.hpp"

namespace nqueens {

struct Question {
  /// Throws std::invalid_argument if the size, a square or the symmetry is not allowed.
  Question(int n, const Options& options);

  /// Whether a solution of the problem is one of those asked for.
  [[nodiscard]] bool wants(const Placement& queens) const {
    return (!unique || is_least_image(queens, problem.size())) &&
           (!turn || is_invariant(queens, problem.size(), *turn));
  }

  Problem problem;
  int prefix_rows;           ///< how many rows the caller gave as a prefix
  bool unique;               ///< only the least solution of each class
  std::optional<Turn> turn;  ///< only the solutions that this turn leaves unchanged
};

/// The command that a count belongs to. A checkpoint keeps it, so that a bare `count` can go on
/// with that command. It has no bearing on any value.
struct Ask {
  std::vector<int> sizes{};
  bool several = false;  ///< whether each line of the output names its size
  std::vector<int> prefix{};
  std::string board{};  ///< at the largest size, if queens or blocks were given
  int by_prefix = 0;
  bool unique = false;
  std::string format = "plain", engine = "auto";
  bool confirm = false;  ///< whether it counts a finished problem again, by an independent plan

  /// Puts the board, at size n, and the other choices into the options.
  [[nodiscard]] Options applied_to(Options options, int n) const;

  auto operator<=>(const Ask&) const = default;
};

}  // namespace nqueens

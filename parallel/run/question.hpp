// What is counted.
#pragma once

#include <nqueens/nqueens.hpp>

#include <optional>

#include "core/board/problem.hpp"
#include "core/board/symmetry.hpp"

namespace nqueens {

struct Question {
  /// Throws std::invalid_argument.
  Question(int n, const Options& options);

  /// Whether a solution of the problem is one of those asked for.
  [[nodiscard]] bool wants(const Placement& queens) const {
    return (!unique || is_least_image(queens, problem.size())) &&
           (!turn || is_invariant(queens, problem.size(), *turn));
  }

  Problem problem;
  int prefix_rows;           ///< how many rows the caller gave as a prefix
  bool unique;               ///< only the least solution of each class
  std::optional<Turn> turn;  ///< that the solutions must be unchanged by
};

/// A warning that names two of the given queens, if any attack each other; otherwise empty.
std::string attack_among_queens(const Options& options);

}  // namespace nqueens

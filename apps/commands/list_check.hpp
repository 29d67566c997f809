// Judges someone's list of solutions: which are valid, and which are there twice.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "apps/readers/readers.hpp"
#include "core/board/problem.hpp"

namespace nqueens::app {

class ListCheck {
 public:
  /// Reads and judges a list. With no `problem`, the board is the empty one of the first solution's
  /// size. If `unique`, solutions of one class repeat each other. Throws std::invalid_argument.
  ListCheck(LineReader& input, std::optional<Problem> problem, bool unique);

  /// Whether the list has a solution, whose columns count from 1. With `unique`, give the least
  /// solution of a class, and any of the class will do.
  [[nodiscard]] bool holds(std::span<const int> columns) const;

  int n = 0;
  int base = 1;           ///< what the list counts its columns from
  std::size_t valid = 0;  ///< how many different solutions it has
  std::size_t invalid = 0, repeated = 0;
  std::vector<std::string> faults;  ///< the first few of each kind
  std::vector<readers::StatedTotal> totals;

 private:
  /// The key is a solution's rank, and then a bit for a drawn one: a list
  /// may give each solution both as numbers and as a drawing.
  struct [[gnu::packed]] Seen {
    bool operator<(const Seen& other) const {
      return key != other.key ? key < other.key : line < other.line;
    }

    Count::Value key;
    std::uint32_t line;
  };

  void find_repeats();

  std::deque<Seen> seen_;
};

}  // namespace nqueens::app

// An engine that can count or list the solutions of any board, on one thread.
#pragma once

#include <cstdint>

#include "core/basics/count.hpp"
#include "core/basics/stop.hpp"
#include "core/board/board.hpp"

namespace nqueens {

class BoardSearch {
 public:
  virtual ~BoardSearch() = default;

  virtual Count count(const Board& board, const Stop& stop = {}) = 0;

  /// Visits the solutions in lexicographic order.
  virtual void list(const Board& board, const PlacementVisitor& visit, const Stop& stop = {}) = 0;

  /// Whether a board is small enough to be one subtask: quick to count and, if it is to be listed,
  /// with a few thousand solutions at most.
  [[nodiscard]] virtual bool is_small(const Board& board, bool listed) const = 0;

  /// Whether it would be quickest to cut the board at its tightest lines, gather all the solutions,
  /// and sort them. It is a guess: the board may prove to have too many.
  [[nodiscard]] virtual bool prefers_to_gather(const Board& /*board*/) const { return false; }

  [[nodiscard]] virtual std::uint64_t boards_expanded() const = 0;
};

}  // namespace nqueens

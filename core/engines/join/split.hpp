// A unit of the join: the solutions whose top half uses one set of columns, with their weights.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/board/board.hpp"
#include "core/engines/join/geometry.hpp"

namespace nqueens::join {

/// Which of a half's rows, by distance from the cut, have their queen on the left; or which of a
/// side's columns, by distance from the centre, have theirs on top.
using Pattern = Mask;

/// The place of every pattern in the order that settles the transposition (see plan.hpp).
using Ranks = std::span<const std::uint16_t>;

inline constexpr unsigned kNoLimit = ~0U;

struct Split {
  Board board{0};                 ///< each half's rows allow that half's columns alone
  std::array<Mask, 2> columns{};  ///< of the top and bottom halves
  unsigned weight = 0;

  /// A solution weighs 2 * weight if both its row patterns rank below `limit`, `weight` if the
  /// higher ranks equal to it, and otherwise nothing.
  Ranks ranks;
  unsigned limit = 0;
};

/// Halves whose row pattern ranks below a split's limit, and those that tie with it.
template <class List>
struct Ranked {
  List below{}, tied{};
};
using Halves = Ranked<std::span<const Signature>>;

}  // namespace nqueens::join

// The rows of a board that still need a queen, in the order that the kernel fills them.
//
// The kernel drops a board when a row or column that is still free has no square left. Going
// outwards from the middle, the free rows lie on both sides of the queens placed so far, and so
// nearer to them: boards die sooner, and a unit of a total needs 40% fewer.
//
// In return, every diagonal that meets the free rows and columns must have a bit of its own in a
// 32-bit word. Going downwards, a diagonal gives up its bit when it leaves the board.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "core/board/board.hpp"

namespace nqueens::dfs {

enum class Order { kDownwards, kOutwards };

struct FreeRows {
  /// Outwards, the board must have no `untracked_square`, and columns count from the first free
  /// one.
  FreeRows(const Board& board, Order order);

  Order order;
  int count = 0;
  Mask columns;                  ///< those without a queen: as many as there are free rows
  std::uint32_t top, bottom;     ///< the outermost free rows
  Mask falling = 0, rising = 0;  ///< outwards: the diagonals with no allowed square
  std::array<Mask, kLargestBoard> allowed{};
  std::array<std::uint32_t, kLargestBoard> row{};
};

/// One of two allowed squares on a corner diagonal that gets no bit when going outwards.
std::optional<Square> untracked_square(const Board& board);

}  // namespace nqueens::dfs

#include "core/engines/join/recount.hpp"

#include <algorithm>

#include "core/engines/dfs/search.hpp"

namespace nqueens::join {
unsigned weight_of(const Split& split, const Placement& queens) {
  const int n = split.board.size(), half = n / 2;
  Pattern top = 0, bottom = 0;
  for (int distance = 0; distance < half; ++distance) {
    if (2 * queens[half - 1 - distance] < n) top |= bit(distance);
    if (2 * queens[n - half + distance] < n) bottom |= bit(distance);
  }
  const unsigned rank = std::max(split.ranks[top], split.ranks[bottom]);
  if (rank > split.limit) return 0;
  return rank == split.limit ? split.weight : 2 * split.weight;
}

Count recount_by_dfs(const Split& split, Simd simd, const Stop& stop) {
  Count total;
  dfs::Search(simd).list(
      split.board, [&](const Placement& queens) { total += weight_of(split, queens); }, stop);
  return total;
}

}  // namespace nqueens::join

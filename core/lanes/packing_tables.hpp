// Shuffles that move the chosen lanes of a vector to its front, for targets with no instruction
// that does it.
#pragma once

#include <array>
#include <cstddef>

namespace nqueens::lanes {

/// A row for each mask of `Lanes` lanes, naming the source of each of the vector's `Parts` parts.
template <class Index, std::size_t Parts, std::size_t Lanes>
constexpr auto make_packing_table() {
  std::array<std::array<Index, Parts>, std::size_t{1} << Lanes> table{};
  for (std::size_t mask = 0; mask < table.size(); ++mask) {
    std::size_t packed = 0;
    for (std::size_t part = 0; part < Parts; ++part) {
      const bool chosen = (mask >> (part * Lanes / Parts) & 1) != 0;
      if (chosen) table[mask][packed++] = static_cast<Index>(part);
    }
  }
  return table;
}

template <class Index, std::size_t Parts, std::size_t Lanes>
alignas(32) inline constexpr auto kPackingTable = make_packing_table<Index, Parts, Lanes>();

}  // namespace nqueens::lanes

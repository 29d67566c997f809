// Where the kernel keeps the counts of a set of columns.
#pragma once

#include <array>
#include <cstdint>

#include "core/engines/colour/unit.hpp"

namespace nqueens::colour {

/// The position of a set's cell is the sum of one step for each of its columns, so adding a column
/// is one addition. Each step is greater than the sum of those before, so no two sets share a cell.
/// The steps differ modulo 64, because powers of two would make all of a list's cells compete for
/// one set of the cache.
inline constexpr auto kCellSteps = [] {
  std::array<std::uint32_t, kMostOddColumns> steps{};
  std::uint64_t residues = 1;
  std::uint32_t sum = 0;
  for (std::uint32_t& step : steps) {
    for (step = sum + 1; (residues >> step % 64 & 1) != 0;) ++step;
    residues |= std::uint64_t{1} << step % 64;
    sum += step;
  }
  return steps;
}();

constexpr std::uint32_t cell_of(OddSet columns) {
  std::uint32_t cell = 0;
  for (const int column : Bits(columns)) cell += kCellSteps[column];
  return cell;
}

}  // namespace nqueens::colour

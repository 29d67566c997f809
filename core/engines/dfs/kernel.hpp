// The vector search, behind an interface that hides the instruction set.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/basics/stop.hpp"
#include "core/engines/dfs/rows.hpp"
#include "core/lanes/simd.hpp"

namespace nqueens::dfs {

/// A solution of the free rows. Paths sort as their solutions do: each row but the last two gives
/// five bits, its column, the first row highest; bit 0 says that those two go right to left.
using Path = std::uint64_t;

inline constexpr int kFewestRows = 3;
inline constexpr int kMostListedRows = 14;
inline constexpr int kDigitBits = 5;
inline constexpr int kDigitsPerWord = 6;

/// Where a path keeps the column of a free row.
constexpr int digit_position(int depth) {
  return (depth < kDigitsPerWord ? 59 : 27) - kDigitBits * (depth % kDigitsPerWord);
}

class Kernel {
 public:
  virtual ~Kernel() = default;

  /// The number of solutions of at least kFewestRows rows.
  virtual std::uint64_t count(const FreeRows& rows, const Stop& stop) = 0;

  /// Appends the solutions of kFewestRows to kMostListedRows downward rows, in no particular order.
  virtual void list(const FreeRows& rows, std::vector<Path>& paths, const Stop& stop) = 0;

  /// How many times a board has been given its next queen.
  [[nodiscard]] virtual std::uint64_t boards_expanded() const = 0;
};

std::unique_ptr<Kernel> make_kernel(Simd simd);

}  // namespace nqueens::dfs

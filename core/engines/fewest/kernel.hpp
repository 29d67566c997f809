// The vector search of the fewest engine, behind an interface that hides the instruction set.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/basics/stop.hpp"
#include "core/board/board.hpp"
#include "core/lanes/simd.hpp"

namespace nqueens::fewest {

class Kernel {
 public:
  virtual ~Kernel() = default;

  /// Returns the number of solutions. If `found` is not null, it appends them there, and stops once
  /// `found` holds `most`.
  virtual std::uint64_t search(const Board& board, std::vector<Placement>* found, std::size_t most,
                               const Stop& stop) = 0;

  [[nodiscard]] virtual std::uint64_t boards_expanded() const = 0;
};

std::unique_ptr<Kernel> make_kernel(Simd simd);

}  // namespace nqueens::fewest

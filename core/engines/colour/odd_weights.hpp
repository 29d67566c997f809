// The weights of colour's plan 4: which images of a solution are counted, and for how many each
// stands. The plan checks the other versions, so this shares no rule and no code with theirs.
#pragma once

#include <array>

#include "core/board/problem.hpp"

namespace nqueens::colour {

class OddWeights {
 public:
  /// `core` is the board's central lines.
  OddWeights(const Problem& problem, Mask core);

  /// Returns the weight of a solution with these black core rows and black columns. Of its columns,
  /// only the odd ones and those of the core need be given.
  [[nodiscard]] unsigned of(Mask black_rows, Mask black_columns) const;

 private:
  /// The white lines of a solution's core.
  struct Whites {
    Mask rows, columns;
  };
  using Key = std::array<std::uint64_t, 6>;

  [[nodiscard]] unsigned by_stages(Mask black_rows, Mask black_columns) const;
  [[nodiscard]] Whites image_of(Whites whites, int symmetry) const;
  [[nodiscard]] std::uint64_t pull(Mask lines) const;
  [[nodiscard]] Key key_of(const Whites& whites) const;

  int n_;
  Mask core_, symmetries_;
};

}  // namespace nqueens::colour

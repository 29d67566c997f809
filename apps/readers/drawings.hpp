// Solutions that are drawn, with a mark for each square.
#pragma once

#include "apps/readers/cells.hpp"
#include "apps/readers/solutions.hpp"

namespace nqueens::app::readers {

class Drawings {
 public:
  Drawings(const LineReader& input, Solutions& solutions) : input_(input), solutions_(solutions) {}

  /// Returns the rows that the text draws, if it draws any.
  [[nodiscard]] Cells rows_in(Text text) const;

  void take_row(const std::string& row);

  /// Refuses the list if a drawing lacks some rows.
  void check_complete() const;

 private:
  const LineReader& input_;
  Solutions& solutions_;
  Cells rows_;  ///< of the present drawing
  std::size_t first_line_ = 0;
};

}  // namespace nqueens::app::readers

// Tells what one line of someone's list of solutions is.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace nqueens::app::solutions {

struct Line {
  enum Kind {
    kOther,      ///< a title, a total or a remark
    kNumbers,    ///< `numbers` holds one solution, or several of `width` each
    kSquares,    ///< a row of a drawing, `width` wide; `numbers` holds its queens' columns, from 0
    kUnreadable  ///< it looks like a solution, and is none of these
  };

  Kind kind = kOther;
  std::size_t width = 0;
  std::vector<int> numbers{};
};

/// `n` is the board's size, or negative if that is not yet known. It reuses the memory of `line`.
void classify(std::string_view text, int n, Line& line);

/// Whether the text is a line of five or more numbers that are a solution, from 0 or from 1.
bool is_a_solution(std::string_view text);

}  // namespace nqueens::app::solutions

// Turns the rows of someone's list into claims, each of which should be one solution.
#pragma once

#include <functional>

#include "core/text/line_reader.hpp"

namespace nqueens::app::solutions {

struct Claim {
  enum Form {
    kNumbers,  ///< a row of them, whose meaning the whole list must show
    kDigits,   ///< one number, which is a solution with no blanks, or else a remark such as a total
    kPairs,    ///< a row and a column for each queen
    kDrawing,  ///< the column of each row's queen, from 1; or kNoQueen
    kRemark,   ///< two or three numbers among words
    kForms
  };
  static constexpr int kNoQueen = -1'000'000'000;

  Form form;
  std::vector<int> values;
  std::size_t line;
  std::string word{};  ///< the first on its line that is no number
};

/// `n` is the board's size, or negative if the list must show it. Returns the line of a header that
/// it passed over, or 0. Throws std::invalid_argument for what looks like a solution and is none.
std::size_t read_claims(LineReader& lines, int n, const std::function<void(const Claim&)>& take);

}  // namespace nqueens::app::solutions

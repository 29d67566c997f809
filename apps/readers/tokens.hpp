// The first step in reading a list of solutions: the words, numbers and brackets of a line.
#pragma once

#include <vector>

#include "apps/readers/words.hpp"

namespace nqueens::app::readers {

struct Token {
  enum class Kind {
    kWhole,
    kOtherNumber,  ///< negative, a fraction, a time or a date
    kSquare,       ///< as in chess: c1
    kWord,
    kOpening,  ///< a bracket
    kClosing,
    kLabelMark,  ///< a colon, or another mark that ends a label
  };

  Kind kind;
  Text text;
  int value = 0;  ///< of a whole number, up to 1000
};

/// Replaces the tokens by those of the line. Separators and quotes are left out.
void tokenize(Text line, std::vector<Token>& tokens);

/// What a number means if it is in no row of columns.
enum class LoneNumber {
  kLabel,  ///< of the solution that follows it, or a time or a date
  kSize,   ///< it says what N is
  kTotal,  ///< it says how many solutions there are
  kUnknown,
};

/// Judges one of the tokens by the words round it.
LoneNumber meaning_of_number(const std::vector<Token>& tokens, std::size_t place);

}  // namespace nqueens::app::readers

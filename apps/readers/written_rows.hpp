// Solutions that are written in numbers: a row of columns, or the square of each queen.
#pragma once

#include "apps/readers/solutions.hpp"
#include "apps/readers/tokens.hpp"

namespace nqueens::app::readers {

/// Returns the length of a label such as "12." or "12)" that starts the line, or 0.
std::size_t length_of_numbering(Text line);

/// Numbers with only separators between them form a run. A bracket, a word or a colon ends a run,
/// and so does the end of a line outside brackets. A run of two in brackets is a square, and any
/// longer run is a solution. A number alone must be explained by the words round it.
class WrittenRows {
 public:
  explicit WrittenRows(Solutions& solutions) : solutions_(solutions) {}

  void take_line(Text text, std::size_t line);

  /// Takes the brackets of a line that has been read as a drawing.
  void count_brackets(Text text);

  [[nodiscard]] bool is_in_brackets() const { return depth_ > 0; }
  [[nodiscard]] bool is_in_a_run() const { return !run_.empty(); }

 private:
  struct Square {
    int row, column;
  };

  void take_token(std::size_t place);
  void check_other_number(std::size_t place) const;
  void take_square(Text name);
  void take_lone_number(std::size_t place);
  void end_run(bool is_in_brackets);
  void end_squares();
  [[nodiscard]] bool is_in_title(std::size_t place) const;
  [[nodiscard]] bool is_field_name(std::size_t place) const;

  Solutions& solutions_;
  std::vector<Token> tokens_;  ///< of the present line
  std::size_t line_ = 0;
  long depth_ = 0;  ///< of brackets

  std::vector<int> run_;
  std::size_t run_line_ = 0;   ///< where it began
  std::size_t run_place_ = 0;  ///< of its first token

  std::vector<Square> squares_;
  long squares_depth_ = 0;  ///< of the brackets round each; 0 for squares such as c1
};

}  // namespace nqueens::app::readers

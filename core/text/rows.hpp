// Finds the rows in a text: stretches of numbers, or of the squares of a drawing. Boards and lists
// of solutions are both read from these.
//
// Blanks, commas, semicolons, bars and quotes part the words of a row. A bracket, a label, any
// other word and the end of a line end it; but a row in brackets may run over several lines.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace nqueens {

/// What drawings are made of, in lower case.
inline constexpr std::string_view kSquareMarks = "._-+*#xo@q01";

struct TextRow {
  /// A number; a letter, with its place in the alphabet from 1; or the marks of some squares.
  struct Word {
    enum Kind { kNumber, kLetter, kMarks } kind;
    int value;
    std::size_t end;  ///< in the text
  };

  [[nodiscard]] std::size_t count(Word::Kind kind) const;

  /// Whether three or more words count up by one, as the names of columns do.
  [[nodiscard]] bool is_ruler() const;

  std::string text;  ///< its words end to end, in lower case; a blank cell of a frame is '-'
  std::vector<Word> words;
  std::size_t line = 0;
  int depth = 0;        ///< of the brackets round it; a square such as b1 is a pair in brackets
  bool follows = true;  ///< the row before, within the same outer brackets
  bool named = false;   ///< its values have names, as in {"row": 1, "column": 2}
};

class RowScanner {
 public:
  /// The rows that end on this line, until the next call. An empty line ends them all.
  std::span<TextRow> scan(std::string_view line, std::size_t number);

  /// The line's first word that is in no row and is no label, if there is any.
  [[nodiscard]] const std::string& prose() const { return prose_; }

 private:
  void take_word(std::string_view word, char next);
  void take_other(std::string_view word, char next);
  [[nodiscard]] bool goes_on(std::size_t carried) const;
  void take_mark(char mark);
  void add(TextRow::Word::Kind kind, int value, std::string_view text);
  void end_row(bool closed = false);

  std::vector<TextRow> rows_{1};  ///< those that have ended, then the open one, then spare ones
  std::size_t ended_ = 0, line_ = 0;
  int depth_ = 0, closings_ = 0;
  bool after_number_with_dot_ = false;
  std::string prose_;
};

/// The squares of a drawing's row, without the number or letter that names it at either end. The
/// first three rows show whether there are such.
std::string_view squares_of(const TextRow& row, std::span<const TextRow> drawing);

}  // namespace nqueens

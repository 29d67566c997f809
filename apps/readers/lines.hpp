// The first step in reading a table: its lines.
#pragma once

#include <deque>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "apps/readers/words.hpp"
#include "core/text/line_reader.hpp"

namespace nqueens::app::readers {

/// Says that a file cannot be read as it stands. advice.hpp turns it into a message.
struct Refusal {
  std::size_t line;  ///< 0 if it is about the whole file
  std::string cause;

  bool is_final = false;               ///< whether the cause already says what to do
  std::vector<std::string> columns{};  ///< the values of --column that might read the file
};

struct Line {
  std::size_t number;
  std::string text;
};

/// A file's lines as they are, without the blank ones. It can look ahead.
class Lines {
 public:
  /// The form of a file shows within so many lines.
  static constexpr std::size_t kHead = 256;

  /// With `keeps_text`, it keeps a copy of a file of up to 50 MiB, on which advice can be tried.
  Lines(LineReader& input, bool keeps_text);

  /// Returns null past the end.
  const Line* peek(std::size_t ahead = 0);
  std::optional<Line> take();

  /// Reads to the end, and gives up the copy. Returns nothing if the file is too long.
  std::optional<std::string> whole_text();

 private:
  LineReader& input_;
  std::deque<Line> ahead_;
  std::optional<std::string> copy_;
  std::size_t copied_lines_ = 1;
};

/// A line that has words or numbers, without its typesetting.
struct TextLine : Line {
  std::string comment_above;
  bool is_underlined;
};

/// A text's lines without comments, rules and empty rows. A quoted cell keeps its lines together.
class TextLines {
 public:
  explicit TextLines(Lines& lines) : lines_(lines) {}

  /// Returns null past the end.
  const TextLine* peek(std::size_t ahead = 0);
  std::optional<TextLine> take();

  [[nodiscard]] bool has_met_a_comment() const { return has_met_a_comment_; }

 private:
  bool read_one();
  void finish_quoted_cell(Line& line);

  Lines& lines_;
  std::deque<TextLine> ahead_;
  bool has_met_a_comment_ = false;
};

/// Removes a comment that follows the start of the text.
Text without_comment(Text text);

}  // namespace nqueens::app::readers

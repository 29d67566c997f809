// The lines of a text in UTF-8, or in UTF-16 with a byte order mark, with any line ending. It is
// read as a stream, and comes out as UTF-8.
#pragma once

#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "core/text/strings.hpp"

namespace nqueens {

/// A text that is past a limit, or is not text.
class Unreadable : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

class LineReader {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{1} << 20;

  LineReader(std::istream& stream, std::string name, std::size_t most_mebibytes);

  /// Removes the limit on the text's length, for a caller that keeps little of the text in memory.
  void lift_limit() { most_mebibytes_ = SIZE_MAX >> 20; }

  /// The end of a line, from which another reader can go on once the text has grown.
  struct Place {
    std::size_t byte = 0, line = 1;
  };

  /// Where the last line ended. UTF-16 can only be read from its start.
  [[nodiscard]] Place place() const {
    return utf16_ ? Place() : Place{bytes_ - (text_.size() - at_), number_};
  }

  /// Starts from a place that an earlier reader reached. Call it before any line is read.
  void skip_to(Place place);

  /// The next line that is not blank, without the blanks at its end, valid until the next call.
  /// Throws Unreadable, and std::system_error.
  std::optional<std::string_view> next();

  /// Like next(), but it also refuses a line with a zero byte.
  std::optional<std::string_view> next_text();

  /// From now on a tab is no blank, for a text in which it may part empty cells.
  void keep_tabs() { blanks_ = " \f\v\x1A"; }

  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] const std::string& name() const { return name_; }

  /// Whether the line had no ending: its writer was killed, or is still at work.
  [[nodiscard]] bool torn() const { return at_ == text_.size(); }

  /// Throws std::invalid_argument, with the name and the line.
  [[noreturn]] void reject(const std::string& why) const { reject(why, number_); }
  [[noreturn]] void reject(const std::string& why, std::size_t line) const;

 private:
  std::optional<std::string_view> next_line();
  bool fill();
  void convert();
  [[noreturn]] void refuse(const std::string& why) const;

  std::istream& stream_;
  std::string name_;
  std::size_t most_mebibytes_;
  std::string_view blanks_ = " \t\f\v\x1A";
  std::size_t bytes_ = 0;
  std::shared_ptr<void> utf16_;  ///< an iconv_t, if the text needs one
  std::string raw_, text_;
  std::size_t at_ = 0;
  std::size_t number_ = 0;
  std::size_t line_ends_ = 0;
  bool after_return_ = false;
};

}  // namespace nqueens

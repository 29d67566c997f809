// The lines of a text as editors save it: UTF-8 or UTF-16, with or without a byte order mark, and
// with any line ending. It is read as a stream, and comes out as UTF-8.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace nqueens::app {

class Lines {
 public:
  static constexpr std::size_t kLongestLine = std::size_t{1} << 20;

  Lines(std::istream& stream, std::string name, std::size_t most_bytes);

  /// The next line that is not empty, valid until the next call. Throws std::invalid_argument for
  /// what is too long or is not text.
  std::optional<std::string_view> next();

  [[nodiscard]] std::size_t number() const { return number_; }
  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  enum class Encoding { kUnknown, kBytes, kUtf16Little, kUtf16Big };

  bool fill();
  void detect_encoding(std::string_view start);
  void append_utf16(std::string_view bytes);
  [[noreturn]] void refuse(const std::string& why) const;

  std::istream& stream_;
  std::string name_;
  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  Encoding encoding_ = Encoding::kUnknown;
  std::string text_;
  std::size_t at_ = 0;
  std::size_t number_ = 0;
  std::size_t line_ends_ = 0;
  bool after_return_ = false;
};

}  // namespace nqueens::app

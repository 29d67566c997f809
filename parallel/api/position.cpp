// Reads a board: a grid of characters, or a parameter file of CSPLib's problem 80.
#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "parallel/text/line_reader.hpp"

namespace nqueens {
namespace {

using std::to_string;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return std::isalpha(static_cast<unsigned char>(c)) != 0; }

/// In lower case, and without spaces, tabs or no-break spaces.
std::string squeezed(std::string_view line) {
  std::string text;
  for (; !line.empty(); line.remove_prefix(1)) {
    if (line.starts_with("\xC2\xA0")) {
      line.remove_prefix(1);
    } else if (line[0] != ' ' && line[0] != '\t') {
      text += static_cast<char>(std::tolower(static_cast<unsigned char>(line[0])));
    }
  }
  return text;
}

int whole(std::string_view text, int least, int most, const std::string& what,
          const LineReader& lines) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || value < least || value > most) {
    lines.reject(what + " must be from " + to_string(least) + " to " + to_string(most) + ", not " +
                 in_quotes(text));
  }
  return value;
}

Position read_grid(std::string_view first, LineReader& lines) {
  Position position;
  std::optional<std::string_view> line = first;
  const std::string start = squeezed(first);
  if (std::ranges::all_of(start, is_digit)) {
    position.n =
        whole(first.substr(first.find_first_not_of(" \t")), 0, kMaxSize, "the size", lines);
    line = lines.next_text();
  } else {
    position.n = static_cast<int>(start.size());
  }
  int row = 0;
  for (; line; line = lines.next_text()) {
    const std::string cells = squeezed(*line);
    if (const std::size_t at = cells.find_first_not_of(".q*#x"); at != std::string::npos) {
      lines.reject("unknown character " + in_quotes(cells.substr(at, 1)) + " in column " +
                   to_string(at + 1) +
                   "; a square is . (free), Q (a queen), or *, # or X (blocked)");
    }
    if (cells.empty()) continue;
    if (cells.size() > kMaxSize)
      lines.reject("the row has more than " + to_string(kMaxSize) + " squares");
    if (std::ssize(cells) != position.n) {
      lines.reject("the row has " + to_string(cells.size()) + " squares, but the board's size is " +
                   to_string(position.n));
    }
    if (++row > position.n)
      lines.reject("a board of size " + to_string(position.n) + " has no row " + to_string(row));
    for (int column = 1; const char cell : cells) {
      if (cell != '.') (cell == 'q' ? position.queens : position.blocks).emplace_back(row, column);
      ++column;
    }
  }
  if (row < position.n)
    lines.reject("the grid ends after " + to_string(row) + " of its " + to_string(position.n) +
                 " rows");
  return position;
}

/// Words, numbers and single marks. `$` starts a comment, and a `language` line says nothing.
class Tokens {
 public:
  Tokens(std::string_view first, LineReader& lines) : lines_(lines), rest_(first) { advance(); }

  [[nodiscard]] bool at_end() const { return token_.empty(); }

  bool accept(std::string_view word) {
    if (token_ != word) return false;
    advance();
    return true;
  }

  void expect(std::string_view word) {
    if (!accept(word)) fail(in_quotes(word));
  }

  int number(int least, int most, const std::string& what) {
    const int value = whole(token_, least, most, what, lines_);
    advance();
    return value;
  }

  [[noreturn]] void fail(const std::string& wanted) const {
    lines_.reject("expected " + wanted + ", not " + (at_end() ? "the end" : in_quotes(token_)));
  }

 private:
  void advance() {
    for (token_.clear(); token_.empty();) {
      if (rest_.empty()) {
        const auto line = lines_.next_text();
        if (!line) return;
        rest_ = *line;
      }
      const auto same = is_digit(rest_[0]) ? is_digit : is_letter;
      const auto length =
          std::max<std::size_t>(std::ranges::find_if_not(rest_, same) - rest_.begin(),
                                rest_.starts_with("\xC2\xA0") ? 2 : 1);
      token_ = squeezed(rest_.substr(0, length));
      rest_.remove_prefix(length);
      if (token_ == "$" || token_ == "language") token_.clear(), rest_ = {};
    }
  }

  LineReader& lines_;
  std::string_view rest_;
  std::string token_;
};

Position read_parameters(std::string_view first, LineReader& lines) {
  Tokens tokens(first, lines);
  Position position;
  std::optional<int> size;
  int furthest = 0;
  while (!tokens.at_end()) {
    tokens.expect("letting");
    const bool is_size = tokens.accept("n");
    if (!is_size && !tokens.accept("blocks")) tokens.fail("'n' or 'blocks'");
    if (!tokens.accept("be")) tokens.expect("=");
    if (is_size) {
      size = tokens.number(size.value_or(furthest), size.value_or(kMaxSize), "the size");
      continue;
    }
    for (tokens.expect("["); !tokens.accept("]"); tokens.accept(",")) {
      tokens.expect("[");
      const int row = tokens.number(1, size.value_or(kMaxSize), "a blocked square's row");
      tokens.expect(",");
      const int column = tokens.number(1, size.value_or(kMaxSize), "a blocked square's column");
      tokens.expect("]");
      position.blocks.emplace_back(row, column);
      furthest = std::max({furthest, row, column});
    }
  }
  if (!size) tokens.fail("'letting n'");
  position.n = *size;
  return position;
}

}  // namespace

Position read_position(std::istream& stream, const std::string& name) {
  LineReader lines(stream, name, 1);
  while (const auto first = lines.next_text()) {
    const std::string start = squeezed(*first);
    if (start.empty()) continue;
    const bool parameters =
        start.starts_with("letting") || start.starts_with("language") || start.starts_with('$');
    return parameters ? read_parameters(*first, lines) : read_grid(*first, lines);
  }
  throw std::invalid_argument(name + " is empty; a board is a grid of . and Q and *");
}

}  // namespace nqueens

// Reads a board from a parameter file of CSPLib's problems 79 and 80.
#include <algorithm>

#include "parallel/api/position.hpp"

namespace nqueens::board_files {
namespace {

/// Words, numbers and single marks. `$` starts a comment, and a `language` line says nothing.
class Tokens {
 public:
  Tokens(std::string_view first, LineReader& lines)
      : lines_(lines), line_(lowercase(first)), rest_(line_) {
    advance();
  }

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
    const int value = number_between(least, most, token_, what, lines_, lines_.number());
    advance();
    return value;
  }

  [[noreturn]] void fail(const std::string& wanted) const {
    lines_.reject("expected " + wanted + ", not " + (at_end() ? "the end" : in_quotes(token_)) +
                  "; " + std::string(kForms));
  }

 private:
  void advance() {
    token_.clear();
    while (token_.empty() && (!rest_.empty() || read_line())) {
      const auto is_of_its_kind = is_digit(rest_[0]) ? is_digit : is_letter;
      const std::size_t run = std::ranges::find_if_not(rest_, is_of_its_kind) - rest_.begin();
      const std::size_t length = std::max<std::size_t>(run, 1);
      token_ = trimmed(rest_.substr(0, length));
      rest_.remove_prefix(length);
      if (token_ != "$" && token_ != "language") continue;
      token_.clear();
      rest_ = {};
    }
  }

  bool read_line() {
    const auto line = lines_.next_text();
    if (!line) return false;
    line_ = lowercase(*line);
    rest_ = line_;
    return true;
  }

  LineReader& lines_;
  std::string line_;
  std::string_view rest_;
  std::string token_;
};

using Squares = std::vector<std::pair<int, int>>;

/// Reads a list such as [[3,3],[6,6]], whose lines count from `first`. It adds them from 1.
void read_squares(Tokens& tokens, int first, int size, const std::string& whose, Squares& squares) {
  const auto read_line = [&](const std::string& what) {
    return tokens.number(first, size - 1 + first, whose + what) + 1 - first;
  };
  tokens.expect("[");
  while (!tokens.accept("]")) {
    tokens.expect("[");
    const int row = read_line(" row");
    tokens.expect(",");
    squares.emplace_back(row, read_line(" column"));
    tokens.expect("]");
    tokens.accept(",");
  }
}

int furthest_line(const Position& position) {
  int furthest = 0;
  for (const Squares* squares : {&position.queens, &position.blocks}) {
    for (const auto& [row, column] : *squares) furthest = std::max({furthest, row, column});
  }
  return furthest;
}

}  // namespace

// CSPLib counts `blocks` from 1, and `init` from 0.
Position read_parameters(std::string_view first, LineReader& lines) {
  Tokens tokens(first, lines);
  const auto sets = [&](std::string_view name) {
    if (!tokens.accept(name)) return false;
    if (!tokens.accept("be")) tokens.expect("=");
    return true;
  };
  Position position;
  std::optional<int> size;
  while (!tokens.at_end()) {
    tokens.expect("letting");
    const int most = size.value_or(kMaxSize);
    if (sets("n")) {
      size = tokens.number(size.value_or(furthest_line(position)), most, "the size");
    } else if (sets("init")) {
      read_squares(tokens, 0, most, "a queen's", position.queens);
    } else if (sets("blocks")) {
      read_squares(tokens, 1, most, "a blocked square's", position.blocks);
    } else {
      tokens.fail("'n', 'blocks' or 'init'");
    }
  }
  if (!size) tokens.fail("'letting n'");
  position.n = *size;
  return position;
}

}  // namespace nqueens::board_files

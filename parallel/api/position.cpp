#include "parallel/api/position.hpp"

#include <algorithm>
#include <charconv>

namespace nqueens {
namespace {

bool starts_parameters(std::string_view line) {
  return line.starts_with("letting") || line.starts_with("language") || line.starts_with('$');
}

/// A title has words, and nothing that a row of squares has.
bool is_board_title(std::string_view line) {
  const auto is_no_mark = [](char c) { return is_letter(c) && c != 'q' && c != 'x' && c != 'o'; };
  return std::ranges::count_if(line, is_no_mark) > 2 && !has_digit(line) &&
         line.find_first_of("[{.") == std::string::npos;
}

bool has_named_values(std::string_view line) {
  if (line.empty() || is_digit(line[0])) return false;
  return line == "{" || line.find_first_of(":=") != std::string::npos;
}

}  // namespace

int board_files::number_between(int least, int most, std::string_view text, const std::string& what,
                                const LineReader& lines, std::size_t line) {
  int value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_number = error == std::errc() && end == text.data() + text.size();
  if (is_number && value >= least && value <= most) return value;
  lines.reject(what + " must be from " + std::to_string(least) + " to " + std::to_string(most) +
                   ", not " + in_quotes(text),
               line);
}

Position read_position(std::istream& stream, const std::string& name) {
  LineReader lines(stream, name, /*most_mebibytes=*/1);
  lines.keep_tabs();
  while (const auto first = lines.next_text()) {
    const std::string start = lowercase(trimmed(*first));
    if (starts_parameters(start)) return board_files::read_parameters(*first, lines);
    if (is_board_title(start)) continue;
    if (!has_named_values(start)) return board_files::read_drawing(*first, lines);
    lines.reject(
        "named values are read only in CSPLib's form, since others do not say whether they count "
        "from 0 or 1; " +
        std::string(board_files::kForms));
  }
  throw std::invalid_argument(name + " is empty; " + std::string(board_files::kForms));
}

}  // namespace nqueens

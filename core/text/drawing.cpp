#include "core/text/drawing.hpp"

#include <algorithm>
#include <utility>

#include "core/text/strings.hpp"

namespace nqueens {
namespace {

/// Removes the name of a row from its start, and from its end if it is there too.
std::string_view without_name(std::string_view row, bool digits_name) {
  const std::string_view name = row.substr(0, row.find_first_of(" \t|:"));
  const bool is_number = digits_name && is_digits(name) && name.size() < 3;
  const bool is_file_letter = name.size() == 1 && name >= "a" && name < "o";
  if ((!is_number && !is_file_letter) || name == row) return row;
  row = trimmed(row.substr(name.size()), " \t:");
  if (name != "0" && row.ends_with(name)) row = trimmed(row.substr(0, row.size() - name.size()));
  return row;
}

/// Between bars, blanks are a free square.
std::string with_free_cells(std::string_view row) {
  std::string text;
  for (const std::string_view cell : split(row, '|'))
    text += !cell.empty() && trimmed(cell).empty() ? "." : cell;
  return text;
}

/// Replaces the chess queens, the bar and the middle dot of Unicode.
std::string in_ascii(std::string_view line) {
  std::string text = lowercase(line);
  for (const auto& [mark, plain] : {std::pair<std::string_view, std::string_view>{"\u265B", "q"},
                                    {"\u2655", "q"},
                                    {"\u2502", "|"},
                                    {"\u00B7", "."}})
    text = replaced(text, mark, plain);
  return text;
}

bool is_part_of_frame(std::string_view text) {
  const bool has_rule = contains(text, "+-") || contains(text, "|---") || contains(text, "===");
  return contains(text, "\u2500") || (has_rule && is_of(text, "+-=|: \t"));
}

/// A printed array of floating-point numbers, such as [0. 1. 0.], has points that are no squares.
std::string without_decimal_points(const std::string& text) {
  const std::string rest = replaced(replaced(text, "0.", ""), "1.", "");
  if (!contains(text, "0.") || !is_of(rest, "0, []")) return text;
  return replaced(replaced(text, ".0", ""), ".", "");
}

}  // namespace

std::optional<std::vector<std::string>> drawn_rows(std::string_view line, std::string_view marks,
                                                   bool digits_name) {
  std::string text = in_ascii(line);
  if (is_part_of_frame(text)) return std::vector<std::string>();
  text = without_decimal_points(with_free_cells(without_name(trimmed(text), digits_name)));

  // Brackets or quotes round several squares make a row of them.
  std::vector<std::string> rows(1);
  std::size_t enclosed = 0;
  for (const char c : text) {
    if (contains(marks, {&c, 1})) {
      rows.back() += c;
      ++enclosed;
    } else if (contains("\"'[]", {&c, 1})) {
      if (enclosed > 1 || (c == ']' && enclosed == 0)) rows.emplace_back();
      enclosed = 0;
    } else if (!contains(" \t,;", {&c, 1})) {
      return std::nullopt;
    }
  }
  std::erase(rows, "");
  return rows;
}

bool is_ruler(std::string_view line) {
  constexpr std::string_view kGaps = " \t|";
  const auto is_gap = [](char c) { return c == ' ' || c == '\t' || c == '|'; };
  int names = 0;
  int previous = 0;
  for (line = trimmed(line, kGaps); !line.empty(); ++names) {
    const std::string_view word(line.begin(), std::ranges::find_if(line, is_gap));
    if (word.size() > (is_digit(word[0]) ? 2 : 1)) return false;
    // Numbers and letters alike must rise by one.
    const int name = word.back() + (word.size() == 2 ? 10 * (word[0] - '0') : 0);
    if (names > 0 && name != previous + 1) return false;
    previous = name;
    line = trimmed(line.substr(word.size()), kGaps);
  }
  return names > 2;
}

}  // namespace nqueens

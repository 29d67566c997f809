#include "core/text/drawing.hpp"

#include <algorithm>
#include <utility>

#include "core/text/strings.hpp"

namespace nqueens {
namespace {

std::string_view without_name(std::string_view row, bool digits_name) {
  const std::string_view name = row.substr(0, row.find_first_of(" \t|:"));
  const bool is_name = is_digits(name) ? digits_name && name.size() < 3
                                       : name.size() == 1 && name >= "a" && name < "o";
  if (!is_name || name == row) return row;
  row = trimmed(row.substr(name.size()), " \t:");
  return name != "0" && row.ends_with(name) ? trimmed(row.substr(0, row.size() - name.size()))
                                            : row;
}

/// Between bars, blanks are a free square.
std::string with_free_cells(std::string_view row) {
  std::string text;
  for (const std::string_view cell : split(row, '|'))
    text += !cell.empty() && trimmed(cell).empty() ? "." : cell;
  return text;
}

}  // namespace

std::optional<std::vector<std::string>> drawn_rows(std::string_view line, std::string_view marks,
                                                   bool digits_name) {
  std::string text = replaced(replaced(lowercase(line), "\u265B", "q"), "\u2655", "q");
  text = replaced(replaced(text, "\u2502", "|"), "\u00B7", ".");
  const bool is_rule = contains(text, "+-") || contains(text, "|---") || contains(text, "===");
  if (contains(text, "\u2500") || (is_rule && is_of(text, "+-=|: \t")))
    return std::vector<std::string>();

  text = with_free_cells(without_name(trimmed(text), digits_name));
  if (is_of(replaced(replaced(text, "0.", ""), "1.", ""), "0, []") && contains(text, "0."))
    text = replaced(replaced(text, ".0", ""), ".", "");  // as in [0. 1. 0.]
  // Brackets or quotes round several squares make a row of them.
  std::vector<std::string> rows(1);
  std::size_t enclosed = 0;
  for (const char c : text) {
    if (contains(marks, {&c, 1})) {
      rows.back() += c, ++enclosed;
    } else if (c == '"' || c == '\'' || c == '[' || c == ']') {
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
  int names = 0, last = 0;
  for (line = trimmed(line, " \t|"); !line.empty(); ++names) {
    const auto parts = [](char c) { return c == ' ' || c == '\t' || c == '|'; };
    const std::string_view word(line.begin(), std::ranges::find_if(line, parts));
    if (word.size() > (is_digit(word[0]) ? 2 : 1)) return false;
    const int name = word.back() + (word.size() == 2 ? 10 * (word[0] - '0') : 0);
    if (std::exchange(last, name) + 1 != name && names > 0) return false;
    line = trimmed(line.substr(word.size()), " \t|");
  }
  return names > 2;
}

}  // namespace nqueens

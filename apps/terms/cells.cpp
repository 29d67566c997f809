#include "apps/terms/cells.hpp"

#include <algorithm>

#include "apps/terms/numbers.hpp"
#include "apps/text/strings.hpp"

namespace nqueens::app::terms {
namespace {

/// The line with every quoted part blanked out by 'q'. A quote opens only at the start of a cell.
std::string outside_quotes(std::string_view line, bool& open) {
  std::string plain(line);
  open = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const bool may_open =
        i == 0 || plain[i - 1] == 'q' || contains(",;\t|= ", line.substr(i - 1, 1));
    const bool quote = line[i] == '"' && (open || may_open);
    if (quote) open = !open;
    if (quote || open) plain[i] = 'q';
  }
  return plain;
}

/// Whether the commas are those of "12 14,200", with blanks between the cells.
bool has_only_thousands_commas(std::string_view plain) {
  const std::size_t blank = plain.find(' ');
  if (blank > plain.find(',')) return false;
  const auto parts = split(plain, ',');
  return std::all_of(parts.begin() + 1, parts.end(),
                     [](std::string_view part) {
                       return std::min(part.find_first_not_of(kDigits), part.size()) == 3;
                     }) &&
         has_digit(plain.substr(0, blank));
}

char separator_of(std::string_view plain) {
  for (const char separator : {';', '|'}) {
    if (contains(plain, {&separator, 1})) return separator;
  }
  plain = trimmed(plain);
  if (contains(plain, "\t") && !contains(plain, ",\t")) return '\t';
  return contains(plain, ",") && !has_only_thousands_commas(plain) ? ',' : ' ';
}

std::string unquoted(std::string_view cell) {
  cell = trimmed(cell);
  if (cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"')) {
    cell = trimmed(cell.substr(1, cell.size() - 2));
  }
  std::string text(cell);
  for (std::size_t at = 0; (at = text.find("\"\"", at)) != std::string::npos; ++at) {
    text.erase(at, 1);
  }
  return text;
}

/// Drops the signs of "a(8) = 92", "n = 8: 92" and "8 -> 92".
void drop_signs(std::vector<std::string>& cells) {
  if (cells.size() > 3 && lowercase(cells[0]) == "n" && cells[1] == "=") cells.erase(cells.begin());
  std::erase_if(cells,
                [](const std::string& cell) { return cell == "=" || cell == ":" || cell == "->"; });
  if (cells.size() == 1) {
    const std::size_t sign = cells[0].find_last_of(":=");
    if (sign != std::string::npos && has_digit(cells[0].substr(0, sign))) {
      cells.push_back(cells[0].substr(sign + 1));
      cells[0].erase(sign);
    }
  }
  if (cells.size() > 1 && cells[0].ends_with(':')) cells[0].pop_back();
}

}  // namespace

bool ends_inside_quotes(std::string_view line) {
  bool open = false;
  outside_quotes(line, open);
  return open;
}

Cells split_cells(std::string_view line, char separator) {
  bool open = false;
  std::string plain = outside_quotes(line, open);
  plain.resize(std::min({plain.find(" # "), plain.find("\t# "), plain.size()}));
  Cells cells{.text = {}, .separator = separator != 0 ? separator : separator_of(plain)};
  if (cells.separator == ' ') {
    std::ranges::replace(plain, '\t', ' ');
    // Text from a web page may have no other kind of space between its cells.
    const std::size_t thin = plain.find(kThinSpace);
    if (!contains(trimmed(plain), " ") && thin != std::string::npos) plain[thin] = ' ';
  }
  for (const std::string_view part : split(plain, cells.separator)) {
    std::string cell = unquoted(line.substr(part.data() - plain.data(), part.size()));
    if (!cell.empty() || cells.separator != ' ') cells.text.push_back(std::move(cell));
  }
  if (cells.separator == ' ') drop_signs(cells.text);
  return cells;
}

}  // namespace nqueens::app::terms

// Splits a line of a table or a list into cells.
#include <algorithm>
#include <regex>
#include <utility>

#include "apps/terms/parts.hpp"

namespace nqueens::app::terms {
namespace {

/// Where blanks part other cells, as in "12 14,200" and "724, 2,680", a comma between a digit and
/// three more is part of a number.
void hide_thousands_commas(std::string& plain) {
  const std::size_t first = plain.find_first_of(kDigits), blank = plain.find(' ', first);
  if (!contains(plain, ", ") && (blank > plain.find(',', first) || blank > plain.find(','))) return;
  for (std::size_t at = 1; (at = plain.find(',', at)) != std::string::npos; ++at) {
    const std::string_view group = std::string_view(plain).substr(at + 1, 4);
    if (is_digits({&plain[at - 1], 1}) &&
        std::min(group.find_first_not_of(kDigits), group.size()) == 3)
      plain[at] = 'q';
  }
}

char separator_of(std::string& plain, char usual) {
  if (usual != ' ' && plain.find(usual) != std::string::npos) return usual;
  for (const char separator : {';', '|', '&'}) {
    if (plain.find(separator) != std::string::npos) return separator;
  }
  if (contains(trimmed(plain), "\t") && !contains(plain, ",\t")) return '\t';
  hide_thousands_commas(plain);
  if (contains(plain, ",")) return ',';
  // Text from a web page may have no other kind of space between its cells.
  const std::size_t thin = plain.find('\v');
  if (!contains(trimmed(plain), " ") && thin != std::string::npos) plain[thin] = ' ';
  // The signs of "a(8)=92", "8: 92" and "8 -> 92" part cells too, but not the colons of a time.
  for (std::size_t at = 0; (at = plain.find("->", at)) != std::string::npos;)
    plain.replace(at, 2, "  ");
  if (const std::size_t colon = plain.find(':');
      colon != std::string::npos && (!contains(plain, " ") || plain[colon + 1] <= ' '))
    plain[colon] = ' ';
  std::ranges::replace_if(
      plain, [](char c) { return c == '\t' || c == '='; }, ' ');
  return ' ';
}

/// Without the brackets round a list, or the dots with which it trails off.
std::string_view unbracketed(std::string_view text) {
  text.remove_prefix(
      std::min(text.find_first_not_of(text.starts_with("..") ? " ." : " [{("), text.size()));
  if (text.ends_with("];") || text.ends_with("};") || text.ends_with(");")) text.remove_suffix(1);
  const bool opened = text.find_first_of("[{(") != std::string_view::npos;
  return text.substr(0, text.find_last_not_of(opened ? " .\\" : " .\\]})") + 1);
}

}  // namespace

std::string outside_quotes(std::string_view text, bool& open) {
  std::string plain(text);
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool quote = text[i] == '"' && (open || i == 0 || text[i - 1] == '"' ||
                                          contains(",;\t|= ", text.substr(i - 1, 1)));
    if (quote) open = !open;
    if (quote || open) plain[i] = 'q';
  }
  return plain;
}

Parted part_line(const std::string& text, bool in_array) {
  bool open = false;
  const std::string plain = outside_quotes(text, open);
  std::size_t end = plain.size();
  for (const char* const mark : {" # ", "\t# ", " //", "\t//", ",//", ", --", "/*"})
    end = std::min(end, plain.find(mark));
  std::string code = text.substr(0, text.find_last_not_of(" \t", end - 1) + 1);
  Parted parted{{}, text.substr(end)};
  if (end == 0) code.clear();
  if (const std::size_t close = text.find("*/", end);
      close != std::string::npos && text[end] == '/')
    code += text.substr(close + 2), parted.aside.resize(close - end);
  // An array's first line has an opening bracket that it does not close, and then no word.
  std::size_t start = code.size();
  for (int depth = 0; start > 0 && depth >= 0; parted.opens_array = depth < 0)
    --start, depth += contains("]}", code.substr(start, 1)) - contains("[{", code.substr(start, 1));
  parted.opens_array = parted.opens_array && (start == 0 || !is_digits(code.substr(0, 1))) &&
                       !has_digit(code.substr(start - std::min<std::size_t>(start, 1), 1)) &&
                       is_of(code.substr(start + 1), "0123456789ULln-_,:=>'\"()[]{} \t");
  if (parted.opens_array) parted.aside += " " + code.substr(0, start), code.erase(0, start + 1);
  parted.closes_array = std::ranges::count_if(code, [](char c) { return c == ']' || c == '}'; }) >
                        std::ranges::count_if(code, [](char c) { return c == '[' || c == '{'; });
  if (const std::size_t last = code.find_last_of("]}") + 1; parted.closes_array && in_array)
    parted.aside += " " + code.substr(last), code.resize(last);

  static const std::regex pair(
      R"((?:\[(?=\d+\])|['"])?(\d\d?)['"\]]? *(?::|=>?) *['"]?(-?\w+)['"]? *(?:,|(?=[}\]])|$) *|)"
      R"([(\[{] *(\d\d?), *['"]?(-?\w+)['"]? *[)\]}],? *)");
  const std::string searched =
      code.size() < 4096 && code.find_first_of("{[(:=") != std::string::npos ? code : "";
  std::string before, between, after;
  for (std::sregex_iterator at(searched.begin(), searched.end(), pair);
       at != std::sregex_iterator(); ++at) {
    (parted.items.empty() ? before : between) += trimmed(at->prefix().str());
    parted.items.push_back(at->str(1) + at->str(3) + " " + at->str(2) + at->str(4));
    after = at->suffix();
  }
  const bool is_code =
      in_array || parted.items.size() > 1 || code.find_first_of(",]})") != std::string::npos;
  if (parted.items.empty() || !is_code || !between.empty() || !is_of(after, "]}); ,") ||
      (!before.empty() && !contains("[{(", before.substr(before.size() - 1)))) {
    parted.items = {code};
  } else {
    parted.aside += " " + before;
  }
  return parted;
}

Row split_row(std::string_view text, std::size_t line, char usual) {
  Row row{.cells = {}, .line = line, .text = std::string(text)};
  text = unbracketed(text);
  bool open = false;
  std::string plain = outside_quotes(text, open);
  row.separator = separator_of(plain, usual);
  for (const std::string_view part : split(plain, row.separator)) {
    std::string_view cell = trimmed(text.substr(part.data() - plain.data(), part.size()));
    if (cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"'))
      cell = trimmed(cell.substr(1, cell.size() - 2));
    if (row.separator == ' ' && !row.cells.empty() && is_unit(cell) && has_digit(row.cells.back()))
      row.cells.back() += std::exchange(cell, "");
    if (!cell.empty() || row.separator != ' ') row.cells.emplace_back(cell);
  }
  while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
  return row;
}

}  // namespace nqueens::app::terms

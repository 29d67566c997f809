// Chooses a file's form, and reads those that are lists.
#include <regex>

#include "apps/readers/table.hpp"

namespace nqueens::app::readers {
namespace {

std::size_t add_terms(Table& list, std::size_t line, Text text, char separator) {
  const std::size_t before = list.rows.size();
  for (const Text part : split(text, separator)) {
    const Text term = trimmed(part, " \t,");
    if (!term.empty() && term != "...") list.rows.push_back({line, {std::string(term)}});
  }
  return list.is_list = true, list.rows.size() - before;
}

/// The lines of `stripped`, as "A000170 ,1,1,", and of the internal format, as "%S A000170 1,1,".
Tables from_oeis(const File& file) {
  std::map<Text, Table> all;
  std::size_t stray = 0;
  const std::string wanted = file.wanted.unique ? "A002562" : "A000170";
  for (const auto& [number, line] : file.lines) {
    const char field = line.size() > 9 && line[0] == '%' ? line[1] : ',';
    const Text text = Text(line).substr(field == ',' ? 0 : 3), name = text.substr(0, 7);
    const bool is_named = name.size() == 7 && name[0] == 'A' && is_digits(name.substr(1));
    if (!is_named || (field == ',' && text.substr(7, 2) != " ,")) {
      if (has_digit(text) && !is_among(split(text, ' ')[0], " # Search: Showing ")) stray = number;
    } else if (Table& list = all[name]; name == wanted || all.size() == 1) {
      if (field == 'O') list.start = board_size(split(text.substr(7), ',')[0]);
      if (contains(",STU", {&field, 1})) add_terms(list, number, text.substr(7), ',');
    }
  }
  if (all.empty()) return {};
  if (stray != 0) file.reject_stray(stray, "it is not in the OEIS's format");
  if (all.size() > 1 && !all.contains(wanted))
    file.input.reject("none of its sequences is " + wanted);
  return {all.size() > 1 ? all[wanted] : all.begin()->second};
}

/// Without comments and LaTeX's commands, and with '\v' for the spaces that typesetting puts
/// within numbers. A spreadsheet's error, such as #REF!, is no comment.
std::string without_markup(std::string text) {
  for (const Text space : {"\u00A0", "\u2009", "\u202F", "\\,", "{,}"})
    text = replaced(text, space, "\v");
  if (text.starts_with("\\begin") || trimmed(text).starts_with("//")) return "";
  static const std::regex command(R"(\\[a-zA-Z]{0,20})");
  if (contains(text, "\\")) text = std::regex_replace(text, command, "");
  if (is_among(text.substr(0, 4), " #DIV #N/A #NAM #NUL #NUM #REF #VAL ")) text.insert(0, "'");
  const std::size_t remark = std::min({text.find(" #"), text.find("\t#"), text.find(" //")});
  if (has_digit(text.substr(0, remark))) text = text.substr(0, remark);
  return replaced(replaced(text, "\u2502", "|"), "\u00D7", "x");
}

/// Lines of one term each; or lines of which all but the last end in a comma. Two terms alone are a
/// row, and so is a line under a header.
Tables from_list(const File& file) {
  Table list;
  std::size_t widest = 0, ends = 0;
  for (const Line& line : file.lines) {
    const std::string text = replaced(std::string(trimmed(line.text, " \t`[]{}")), "\t", " ");
    const bool is_title = list.rows.empty() && has_letter(text) && numbers_in(text).empty();
    if (is_title && meaning_of(text.substr(0, text.find_first_of(" ,;"))) == kSize) ++ends;
    if (is_title || text.empty() || text[0] == '#') continue;
    char separator = contains(text, " ") ? ' ' : ',';
    if (contains(text, ";") || (widest == 1 && whole_number(text))) separator = ';';
    widest = std::max(widest, add_terms(list, line.number, text, separator));
    ends += text.ends_with(',') && &line != &file.lines.back() ? 0 : 1;
    if (!is_of(text, "0123456789?,;.'_ \v") || (widest > 1 && ends > 1)) return {};
  }
  const auto is_first = [&](int n) { return board_size(list.rows[0].cells[0]) == n; };
  const bool is_row = widest == 2 && (file.wanted.sizes.size() != list.rows.size() ||
                                      std::ranges::any_of(file.wanted.sizes, is_first));
  const auto is_odd = [](auto& row) { return row.cells[0] != "?" && !whole_number(row.cells[0]); };
  return widest == 0 || is_row || std::ranges::any_of(list.rows, is_odd) ? Tables() : Tables{list};
}

}  // namespace

Reading read_terms(LineReader& input, const Wanted& wanted) {
  File file{input, wanted};
  std::string text;  // with the same line numbers
  for (std::size_t last = 1; const auto line = input.next_text(); last = input.number()) {
    if (input.number() > 3'000'000) input.reject("a table has at most 3,000,000 lines");
    file.lines.push_back({input.number(), std::string(*line)});
    text.append(input.number() - last, '\n').append(*line);
  }
  if (!wanted.pattern.empty()) return terms_in(file, {from_pattern(file, text)});
  if (contains(text, ":") && text[0] == '{' && is_of(text, "0123456789{}:,' \n"))  // a dictionary
    text = std::regex_replace(replaced(text, "'", ""), std::regex(R"((\d{1,9}):)"), "\"$1\":");
  Tables tables = from_oeis(file);
  if (tables.empty()) tables = from_json(file, text);
  if (!tables.empty()) return terms_in(file, tables);
  if (!wanted.unique && text.starts_with("# A002562"))
    input.reject("it counts classes; add --unique", 1);
  for (Line& line : file.lines) line.text = without_markup(line.text);
  tables = from_list(file);
  return terms_in(file, tables.empty() ? from_text(file) : tables);
}

}  // namespace nqueens::app::readers

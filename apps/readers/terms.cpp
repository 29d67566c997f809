// Chooses a file's form, and reads those that are lists.
#include "apps/readers/table.hpp"

namespace nqueens::app::readers {
namespace {

constexpr std::size_t kMostLines = 3'000'000;

void add_terms(Table& list, std::size_t line, std::string_view text, char separator) {
  for (const std::string_view part : split(text, separator)) {
    const std::string_view term = trimmed(part, " \t,");
    if (!term.empty() && term != "...") list.rows.push_back({line, {std::string(term)}});
  }
}

/// The lines of `stripped`, as "A000170 ,1,1,", and of the internal format, as "%S A000170 1,1,".
Tables from_oeis(const File& file) {
  std::map<std::string, Table> sequences;
  const Line* stray = nullptr;
  const std::string wanted = file.wanted.unique ? "A002562" : "A000170";
  for (const Line& line : file.lines) {
    std::string_view text = line.text;
    const char field = text.size() > 3 && text[0] == '%' ? text[1] : '\0';
    text.remove_prefix(field != '\0' ? 3 : 0);
    const std::string name(text.substr(0, 7));
    if (name.size() == 7 && name[0] == 'A' && is_digits(name.substr(1)) &&
        (field != '\0' || text.substr(7).starts_with(" ,"))) {
      Table& list = sequences[name];
      if (name != wanted && sequences.size() > 1) continue;
      if (field == 'O') list.start = board_size(trimmed(split(text.substr(7), ',')[0]));
      if (field == '\0' || (field >= 'S' && field <= 'U'))
        add_terms(list, line.number, text.substr(7), ',');
    } else if (has_digit(text) &&
               !is_among(std::string(split(text, ' ')[0]), " # Search: Showing ")) {
      stray = &line;
    }
  }
  if (sequences.empty()) return {};
  if (stray != nullptr) file.reject_stray(stray->number, "it is not in the OEIS's format");
  if (sequences.size() > 1 && !sequences.contains(wanted))
    file.input.reject("none of its sequences is " + wanted);
  auto& [name, list] = sequences.size() > 1 ? *sequences.find(wanted) : *sequences.begin();
  list.is_list = true, list.names = {name};
  return {list};
}

/// Without comments, and with '\v' for the spaces that typesetting puts within numbers.
std::string without_markup(std::string text) {
  for (const char* const space : {"\u00A0", "\u2009", "\u202F", "\\,", "{,}"})
    text = replaced(text, space, "\v");
  if (text.starts_with("\\begin") || trimmed(text).starts_with("//")) return "";
  for (std::size_t at = 0; (at = text.find('\\', at)) != std::string::npos;) {  // LaTeX's commands
    const auto end =
        std::find_if_not(text.begin() + 1 + static_cast<long>(at), text.end(), is_letter);
    text.erase(text.begin() + static_cast<long>(at), end);
  }
  if (text.starts_with('#') && is_among(text.substr(1, 3), " DIV N/A NAM NUL NUM REF VAL "))
    text.insert(0, "'");  // a spreadsheet's error
  const std::size_t remark = std::min({text.find(" #"), text.find("\t#"), text.find(" //")});
  if (const auto kept = text.substr(0, remark); has_digit(kept)) text = kept;
  return replaced(replaced(text, "\u2502", "|"), "\u00D7", "x");
}

/// One line of terms; or several, if they are in brackets, are wrapped, or have a term each.
Tables from_list(const File& file) {
  Table list{.is_list = true};
  std::vector<std::size_t> widths;
  std::string_view title;
  bool is_bracketed = false, is_wrapped = true, is_open = true;
  for (const Line& line : file.lines) {
    const std::string_view text = trimmed(line.text, " \t`[]{}");
    if (text.starts_with('#')) continue;
    if (list.rows.empty() && has_letter(text) && numbers_in(text).empty()) {
      title = text;
      continue;
    }
    if (!is_of(text, "0123456789?,;.'_ \t\v")) return {};
    is_bracketed = is_bracketed || line.text.find_first_of("[{") != std::string::npos;
    if (text.empty()) continue;
    is_wrapped = is_wrapped && is_open, is_open = text.ends_with(',');
    const std::size_t before = list.rows.size();
    const bool is_one = !widths.empty() && widths[0] == 1 && whole_number(text);
    const char separator = contains(text, ";")                           ? ';'
                           : contains(text, ",") && !contains(text, " ") ? ','
                                                                         : ' ';
    add_terms(list, line.number, replaced(std::string(text), "\t", " "), is_one ? '\n' : separator);
    widths.push_back(list.rows.size() - before);
    if (widths[0] > 1 &&
        std::ranges::count(split(replaced(std::string(title), "\t", " "), separator), kSize,
                           meaning_of) > 0 &&
        !contains(lowercase(title), "queens"))
      return {};  // a header
  }
  const auto is_term = [](const Row& row) {
    return row.cells[0] == "?" || whole_number(row.cells[0]);
  };
  if (list.rows.empty() || !std::ranges::all_of(list.rows, is_term)) return {};
  const auto [least, most] = std::ranges::minmax(widths);
  if (widths.size() == 1 && most == 2)
    is_wrapped = file.wanted.sizes.size() == 2;  // or it is a row
  else
    is_wrapped = is_wrapped && (least != most || !is_open || widths.size() == 1);
  return is_bracketed || is_wrapped || most == 1 ? Tables{list} : Tables();
}

/// A printed dictionary, such as {4: 2, 5: 10}, is a table with a row after each comma.
Tables from_dictionary(const File& file, std::string_view text) {
  if (!trimmed(text).starts_with('{') || !contains(text, ":") ||
      !is_of(text, "0123456789{}:,'\"_ \t\n"))
    return {};
  Table table;
  for (const Line& line : file.lines) {
    for (const std::string_view entry : split(trimmed(line.text, " \t{},"), ',')) {
      const auto parts = split(entry, ':');
      if (!entry.empty()) table.rows.push_back({line.number, {parts.begin(), parts.end()}});
    }
  }
  return {table};
}

}  // namespace

Reading read_terms(LineReader& input, const Wanted& wanted) {
  File file{input, wanted};
  std::string text;  // with the same line numbers
  for (std::size_t last = 1; const auto line = input.next_text(); last = input.number()) {
    if (input.number() > kMostLines) input.reject("a table has at most 3,000,000 lines");
    file.lines.push_back({input.number(), std::string(*line)});
    text.append(input.number() - last, '\n').append(*line);
  }
  if (!wanted.pattern.empty()) return terms_in(file, {from_pattern(file, text)});
  Tables tables = from_oeis(file);
  if (tables.empty()) tables = from_dictionary(file, text);
  if (tables.empty()) tables = from_json(file, text);
  if (!tables.empty()) return terms_in(file, tables);
  if (!wanted.unique && text.starts_with("# A002562"))
    input.reject("it holds counts of classes; add --unique", 1);
  for (Line& line : file.lines) line.text = without_markup(line.text);
  tables = from_list(file);
  return terms_in(file, tables.empty() ? from_text(file) : tables);
}

}  // namespace nqueens::app::readers

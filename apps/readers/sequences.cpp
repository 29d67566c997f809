// Counts with no sizes beside them: the OEIS's formats, and bare lists.
#include <fmt/format.h>

#include <algorithm>

#include "apps/readers/forms.hpp"

namespace nqueens::app::readers {
namespace {

constexpr std::size_t kLongestList = 100;

/// Adds a line's terms to a list. An empty one counts, except after the last separator.
void add_terms(std::vector<Row>& list, std::size_t line, Cells terms) {
  if (!terms.empty() && terms.back() == "...") terms.pop_back();
  if (!terms.empty() && terms.back().empty()) terms.pop_back();
  for (std::string& term : terms) {
    if (list.size() > kLongestList) return;  // it is already long enough to be refused
    list.push_back({line, {std::move(term)}});
  }
}

void refuse_any_other_column(const Wanted& wanted, std::size_t line) {
  if (wanted.column.empty() || wanted.column == "1") return;
  throw Refusal{line, "it is a list, and has no columns; leave out --column", /*is_final=*/true};
}

/// A line of `stripped`, such as "A000170 ,1,1,", or of the internal format: "%S A000170 1,1,".
struct OeisLine {
  char field;  ///< 'S' for a line of `stripped`
  Text sequence, rest;
};

std::optional<OeisLine> as_oeis_line(Text line) {
  constexpr std::size_t kNameLength = 7;
  const bool is_internal = line.size() >= 3 + kNameLength && line[0] == '%';
  const Text text = line.substr(is_internal ? 3 : 0);
  if (text.size() < kNameLength || text[0] != 'A' || !is_digits(text.substr(1, kNameLength - 1)))
    return std::nullopt;
  const Text name = text.substr(0, kNameLength);
  const Text rest = text.substr(kNameLength);
  if (is_internal) return OeisLine{line[1], name, rest};
  if (rest.starts_with(" ,")) return OeisLine{'S', name, rest.substr(2)};
  return std::nullopt;
}

struct Sequence {
  std::string name;
  std::vector<Row> terms{};
  std::optional<int> start{};
};

/// A list's lines have no brackets round them, and no comments.
std::string list_text(const Line& line) {
  return replaced(std::string(trimmed(without_comment(line.text), " \t`[]{}")), "\t", " ");
}

/// Splits one line of a list. In "724, 2,680" the blank tells the separator from a thousands comma.
Cells terms_of(const std::string& text) {
  if (contains(text, ";")) return cells_of(text, ';');
  if (!contains(text, " ")) return cells_of(text, ',');
  if (separator_of(text) == kBlank) return cells_of(text, kBlank);
  return cells_of(replaced(text + " ", ", ", ";"), ';');
}

/// A word that stands alone, right above the first term, may be what a program wrote for a term.
bool is_title_of_list(const TextLine& line, const TextLine* next) {
  const Text text = trimmed(line.text);
  if (has_number(text) || !has_word(text)) return false;
  const bool is_lone_word = text.find_first_of(" \t") == Text::npos;
  const bool is_right_above = next != nullptr && next->number == line.number + 1;
  const bool is_name = meaning_of(text) != Meaning::kOther || lowercase(text).starts_with("result");
  return !is_lone_word || !is_right_above || is_name;
}

bool names_columns(Text line) {
  const Cells cells = cells_of(line, separator_of(line));
  return cells.size() > 1 && meaning_of(cells.front()) == Meaning::kSize &&
         meaning_of(cells[1]) != Meaning::kSize;
}

/// Returns the terms if each line has one.
std::optional<std::vector<Row>> as_column(const std::vector<Line>& lines) {
  std::vector<Row> list;
  for (const auto& [number, text] : lines) {
    const bool is_grouped = !list.empty() && whole_number(text).has_value();
    const bool is_one_term = text.find_first_of(" ,;:=|&") == std::string::npos;
    if (!is_one_term && !is_grouped) return std::nullopt;
    list.push_back({number, {text}});
  }
  return list;
}

/// Returns the terms if the lines form one run: all but the last end in a comma.
std::optional<std::vector<Row>> as_run(const std::vector<Line>& lines, const Wanted& wanted) {
  std::vector<Row> list;
  for (const Line& line : lines) {
    if (&line != &lines.back() && !line.text.ends_with(',')) return std::nullopt;
    if (line.text.find_first_of(":=|&(") != std::string::npos) return std::nullopt;
    add_terms(list, line.number, terms_of(line.text));
  }
  // A short run could also be one row of a table. Two terms are, unless two other sizes are named.
  constexpr std::size_t kLongerThanARow = 5;
  const auto is_whole = [](const Row& row) {
    return row.value(0) == "?" || whole_number(row.value(0)).has_value();
  };
  const auto wholes = static_cast<std::size_t>(std::ranges::count_if(list, is_whole));
  const bool has_named_sizes = wanted.sizes.size() == list.size();
  const bool starts_with_named_size =
      !list.empty() && std::ranges::count(wanted.sizes, board_size(list.front().value(0))) > 0;
  const bool has_pairs = lines.size() > 1 && list.size() == 2 * lines.size();
  if (has_pairs && !has_named_sizes) return std::nullopt;
  if (has_named_sizes && (list.size() != 2 || !starts_with_named_size)) return list;
  const bool is_long = list.size() >= kLongerThanARow && wholes + 1 >= list.size();
  if (is_long || (wholes == list.size() && list.size() != 2)) return list;
  return std::nullopt;
}

}  // namespace

bool read_oeis(Lines& lines, Terms& terms) {
  bool is_oeis = false;
  for (std::size_t i = 0; i < Lines::kHead && lines.peek(i) != nullptr; ++i)
    is_oeis = is_oeis || as_oeis_line(lines.peek(i)->text).has_value();
  if (!is_oeis) return false;
  refuse_any_other_column(terms.wanted(), lines.peek()->number);

  // It keeps the sequence that is wanted, or until that comes, the first.
  const std::string wanted = terms.wanted().unique ? "A002562" : "A000170";
  Sequence kept;
  bool has_others = false;
  while (const std::optional<Line> line = lines.take()) {
    const std::optional<OeisLine> entry = as_oeis_line(line->text);
    if (!entry) {
      const bool is_heading = is_among(split(line->text, ' ').front(), " # Search: Showing ");
      if (has_digit(line->text) && !is_heading)
        throw Refusal{line->number, "it is not in the OEIS's format"};
      continue;
    }
    if (entry->sequence != kept.name) {
      has_others = has_others || !kept.name.empty();
      if (!kept.name.empty() && entry->sequence != wanted) continue;
      kept = {std::string(entry->sequence)};
    }
    const Cells cells = cells_of(entry->rest, ',');
    if (entry->field == 'O') kept.start = board_size(cells.front());
    if (contains("STU", {&entry->field, 1})) add_terms(kept.terms, line->number, cells);
  }
  if (has_others && kept.name != wanted)
    throw Refusal{0, "none of its sequences is " + wanted, /*is_final=*/true};
  if (has_others) terms.note("not checked: the sequences other than " + wanted);
  terms.add_list(kept.terms, kept.start, "column 1");
  return true;
}

bool read_bare_list(TextLines& lines, Terms& terms) {
  if (lines.peek(Lines::kHead) != nullptr) return false;
  std::vector<Line> body;
  for (std::size_t i = 0; const TextLine* const line = lines.peek(i); ++i) {
    const bool is_title = body.empty() && is_title_of_list(*line, lines.peek(i + 1));
    if (body.empty() && !has_number(line->text) && names_columns(line->text)) return false;
    if (!is_title) body.push_back({line->number, list_text(*line)});
  }
  if (std::ranges::none_of(body, has_digit, &Line::text)) return false;
  std::optional<std::vector<Row>> list = as_column(body);
  if (!list) list = as_run(body, terms.wanted());
  if (!list) return false;
  refuse_any_other_column(terms.wanted(), body.front().number);
  terms.add_list(*list, std::nullopt, "column 1");
  return true;
}

}  // namespace nqueens::app::readers

#include "apps/readers/terms.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace nqueens::app::readers {
namespace {

using Form = Term::Form;

constexpr std::size_t kMostTerms = 10'000, kMostNotes = 20, kLongestTerm = 100;

/// Says what a count that is no whole number is.
std::pair<Form, std::string> fault_of(Text count) {
  if (count == "?") return {Form::kOpen, ""};
  if (count.empty()) return {Form::kWrong, "the row has no count"};
  const std::string shown = in_quotes(count);
  const bool is_number = number_at(count, 0) == count.size();
  if (is_number && count.starts_with('-')) return {Form::kWrong, shown + " is negative"};
  if (is_digits(count)) return {Form::kWrong, shown + " does not fit in 128 bits"};
  if (is_number && contains(lowercase(count), "e")) {
    return {Form::kUnclear,
            shown + " has an exponent, and may have been rounded; write every digit"};
  }
  if (is_number && count.ends_with(".000"))
    return {Form::kUnclear, shown + " may have a thousands separator; write digits alone"};
  return {Form::kWrong, shown + " is not a whole number"};
}

std::string header_text(const Cells& names) {
  Cells shown = names;
  while (!shown.empty() && shown.back().empty()) shown.pop_back();
  return fmt::format("{}", fmt::join(shown, ","));
}

std::string describe_table(const std::string& header, std::size_t line) {
  return fmt::format("{} on line {}", header.empty() ? "with no header" : in_quotes(header), line);
}

/// This program's own tables have columns that say what else a count may be of.
void check_qualifier(const std::string& name, const Row& row, Text value, bool wants_classes) {
  const char* cause = nullptr;
  if (name != "unique") {
    if (!value.empty())
      cause = "these are counts of prefixes, a board or a symmetry, and not totals";
  } else if (lowercase(value) == (wants_classes ? "false" : "true")) {
    cause = wants_classes ? "it is a total; leave out --unique" : "it counts classes; add --unique";
  }
  if (cause != nullptr) throw Refusal{row.line, cause, /*is_final=*/true};
}

/// A list that does not say starts at n=0 if it begins 1, 1, and at n=1 if it begins 1, 0.
int start_of(const std::vector<Row>& list) {
  const Text second = list.size() > 1 && list[0].value(0) == "1" ? list[1].value(0) : "";
  if (second == "1") return 0;
  if (second == "0") return 1;
  throw Refusal{list[0].line, "the list does not say where it starts; name as many sizes", true};
}

}  // namespace

void Terms::add(int n, Text count, std::size_t line, const std::string& column) {
  const std::optional<Count> value = whole_number(count);
  const std::string written(count.substr(0, kLongestTerm));
  if (!seen_.emplace(n, value ? to_string(*value) : written).second) return;
  const auto [form, fault] = value ? std::pair(Form::kWhole, std::string()) : fault_of(count);
  keep({n, form, value.value_or(0), written, fault, line, column});
}

void Terms::add_without_size(Text size, std::size_t line) {
  keep({std::nullopt, Form::kUnclear, 0, "", in_quotes(size) + " is not a board size", line, ""});
}

void Terms::keep(Term term) {
  if (reading_.terms.size() == kMostTerms) {
    throw Refusal{term.line, "it has over 10,000 different rows, and only 100 sizes can be right",
                  /*is_final=*/true};
  }
  reading_.terms.push_back(std::move(term));
}

void Terms::add_list(const std::vector<Row>& list, std::optional<int> start,
                     const std::string& column) {
  if (list.empty()) return;
  std::vector<int> sizes = wanted_.sizes;
  if (start || sizes.size() != list.size()) {
    sizes = {start ? *start : start_of(list)};
    while (sizes.size() < list.size()) sizes.push_back(sizes.back() + 1);
  }
  if (sizes.back() > 99) throw Refusal{list.back().line, "a list ends by n=99", /*is_final=*/true};
  note(fmt::format("the list starts at n={}", sizes.front()));
  for (std::size_t i = 0; i < list.size(); ++i)
    add(sizes[i], list[i].value(0), list[i].line, column);
}

void Terms::begin_table(const Cells& names, std::size_t line) {
  const std::string header = header_text(names);
  if (!first_table_) first_table_ = {header, line};
  if (!wanted_.column.empty() || lowercase(header) == lowercase(first_table_->header)) return;
  throw Refusal{.line = line,
                .cause = fmt::format("it has two tables, one {} and one {}",
                                     describe_table(first_table_->header, first_table_->line),
                                     describe_table(header, line)),
                .columns = {column_to_suggest_}};
}

void Terms::note(const std::string& text) {
  std::vector<std::string>& notes = reading_.notes;
  if (std::ranges::count(notes, text) != 0 || notes.size() > kMostNotes) return;
  notes.push_back(notes.size() < kMostNotes ? text : "further notes on the file are left out");
}

void Terms::note_unchecked(const Cells& columns) {
  for (const std::string& column : columns) {
    const bool is_new = std::ranges::count(unchecked_, column) == 0;
    if (is_new && unchecked_.size() < kLongestTerm) unchecked_.push_back(column);
  }
}

Reading Terms::finish() {
  if (!unchecked_.empty())
    reading_.notes.push_back(fmt::format("not checked: column {}", fmt::join(unchecked_, ", ")));
  std::ranges::stable_sort(reading_.terms, {}, &Term::n);
  return std::move(reading_);
}

void Table::add(Row row) {
  constexpr std::size_t kRowsToChooseBy = 100;
  if (choice_) read(row, *choice_);
  if (has_chosen_) return;
  first_rows_.push_back(std::move(row));
  if (first_rows_.size() == kRowsToChooseBy) finish();
}

void Table::finish() {
  if (has_chosen_ || first_rows_.empty()) return;
  has_chosen_ = true;
  choose_columns();
  for (const Row& row : std::exchange(first_rows_, {})) {
    if (choice_) read(row, *choice_);
  }
}

void Table::choose_columns() {
  const Columns columns(names, first_rows_, terms_.wanted());
  if (!terms_.wanted().column.empty() && !names.empty() && !columns.has_told_column()) {
    return terms_.note(
        fmt::format("not checked: the table {}", describe_table(header_text(names), line_)));
  }
  terms_.begin_table(names, line_);
  const std::size_t sizes = columns.sizes();
  const std::size_t counts = columns.counts(sizes);
  terms_.set_column_to_suggest(columns.option_for(counts));
  terms_.note_unchecked(columns.unchecked(sizes, counts));
  Choice choice{sizes, counts, "column " + columns.shown(counts), {}};
  for (std::size_t place = 0; place < names.size(); ++place) {
    const std::string name = lowercase(names[place]);
    if (is_among(name, " prefix squares turn unique ")) choice.qualifiers.emplace_back(place, name);
  }
  choice_ = choice;
}

void Table::read(const Row& row, const Choice& choice) {
  const Text size = row.value(choice.sizes);
  const std::optional<int> n = board_size(size);
  if (!n) throw Refusal{row.line, in_quotes(size) + " is not a board size"};
  for (const auto& [place, name] : choice.qualifiers)
    check_qualifier(name, row, row.value(place), terms_.wanted().unique);
  terms_.add(*n, row.value(choice.counts), row.line, choice.column);
}

}  // namespace nqueens::app::readers

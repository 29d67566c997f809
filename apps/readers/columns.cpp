#include "apps/readers/columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "apps/readers/lines.hpp"

namespace nqueens::app::readers {

Columns::Columns(const Cells& names, std::span<const Row> rows, const Wanted& wanted)
    : wanted_(wanted), first_line_(rows.front().line) {
  constexpr std::size_t kMostColumns = 64;
  std::size_t width = names.size();
  for (const Row& row : rows) width = std::max(width, row.cells.size());
  if (width > kMostColumns) throw Refusal{first_line_, "a table has at most 64 columns"};
  for (std::size_t place = 0; place < width; ++place) {
    const Text name = place < names.size() ? trimmed(names[place], " \t\"*_`$:") : "";
    Column& column = columns_.emplace_back(Column{std::string(name), meaning_of(name)});
    for (const Row& row : rows) {
      const Text value = row.value(place);
      const bool is_whole = whole_number(value).has_value();
      column.has_size |= board_size(value).has_value();
      column.has_digit |= has_digit(value);
      column.is_flag |= is_among(lowercase(value), " true false ");
      column.has_whole |= is_whole;
      column.has_plain_whole |= is_whole && !contains(value, ".");
    }
  }
}

Columns::Places Columns::with(Meaning meaning) const {
  Places places;
  for (std::size_t place = 0; place < columns_.size(); ++place) {
    if (columns_[place].meaning == meaning && !columns_[place].is_flag) places.push_back(place);
  }
  return places;
}

bool Columns::has_named_sizes() const { return !with(Meaning::kSize).empty(); }

std::size_t Columns::sizes() const {
  if (has_named_sizes()) return with(Meaning::kSize).front();
  for (const std::size_t place : with(Meaning::kOther)) {
    if (columns_[place].has_size) return place;
  }
  throw Refusal{first_line_, "it has no sizes, so its counts cannot be checked"};
}

std::optional<std::size_t> Columns::told_column() const {
  const std::string told = lowercase(wanted_.column);
  if (told.empty()) return std::nullopt;
  Places named;
  for (std::size_t place = 0; place < columns_.size(); ++place) {
    if (lowercase(columns_[place].name) == told) named.push_back(place);
  }
  if (named.size() > 1) refuse_choice(named);
  if (!named.empty()) return named.front();
  const auto number = parse_count(told);
  if (!number || *number == 0 || *number > columns_.size()) return std::nullopt;
  return static_cast<std::size_t>(number->value()) - 1;
}

// Returns the columns that may hold the counts. Names are surer than the form of the cells.
Columns::Places Columns::candidates(std::optional<std::size_t> sizes) const {
  if (wanted_.unique && !with(Meaning::kClasses).empty()) return with(Meaning::kClasses);
  const bool has_named_count = !with(Meaning::kCount).empty();
  const bool has_expected = !with(Meaning::kExpected).empty();
  Places others = with(Meaning::kOther);
  std::erase(others, sizes);
  const bool is_only_other = columns_.size() == (sizes ? 2 : 1);
  const bool has_plain = std::ranges::any_of(
      others, [&](std::size_t place) { return columns_[place].has_plain_whole; });

  const auto may_be_count = [&](const Column& column) {
    if (column.meaning == Meaning::kCount || column.meaning == Meaning::kLikeCount) return true;
    if (has_named_count) return false;
    if (column.meaning == Meaning::kExpected) return true;
    if (column.meaning != Meaning::kOther) return false;
    // The results stand beside the expected values, even if not one of them is a whole number.
    if (is_only_other || has_expected) return true;
    return has_plain ? column.has_plain_whole : column.has_whole;
  };
  Places places;
  for (std::size_t place = 0; place < columns_.size(); ++place) {
    const Column& column = columns_[place];
    if (place != sizes && !column.is_flag && may_be_count(column)) places.push_back(place);
  }
  return places;
}

std::size_t Columns::counts(std::optional<std::size_t> sizes) const {
  if (!wanted_.column.empty()) {
    const std::optional<std::size_t> told = told_column();
    if (told && told != sizes) return *told;
    const char* const why = told ? "has the sizes" : "is not there";
    throw Refusal{first_line_, fmt::format("column {} {}", in_quotes(wanted_.column), why), true};
  }
  const Places places = candidates(sizes);
  if (places.empty() && !with(Meaning::kClasses).empty())
    throw Refusal{first_line_, "it holds counts of classes; add --unique", true};
  if (places.empty()) throw Refusal{first_line_, "it has no column of counts"};
  if (places.size() > 1) refuse_choice(places);
  const std::size_t place = places.front();
  if (columns_[place].meaning != Meaning::kExpected) return place;
  throw Refusal{
      .line = first_line_,
      .cause = "column " + shown(place) + " seems to hold expected values, and not results",
      .columns = {option_for(place)}};
}

void Columns::refuse_choice(const Places& places) const {
  Cells names;
  Cells options;
  for (const std::size_t place : places) {
    names.push_back(shown(place));
    if (columns_[place].meaning != Meaning::kExpected) options.push_back(option_for(place));
  }
  throw Refusal{.line = first_line_,
                .cause = fmt::format("the count may be in column {}", fmt::join(names, " or ")),
                .columns = options};
}

std::string Columns::shown(std::size_t place) const {
  const std::string& name = columns_[place].name;
  return name.empty() ? std::to_string(place + 1) : in_quotes(name);
}

std::string Columns::option_for(std::size_t place) const {
  const std::string& name = columns_[place].name;
  const bool is_usable = !name.empty() && std::ranges::count(columns_, name, &Column::name) == 1;
  return is_usable ? name : std::to_string(place + 1);
}

Cells Columns::unchecked(std::optional<std::size_t> sizes, std::size_t counts) const {
  Cells names;
  for (std::size_t place = 0; place < columns_.size(); ++place) {
    if (place != sizes && place != counts && columns_[place].has_digit)
      names.push_back(shown(place));
  }
  return names;
}

}  // namespace nqueens::app::readers

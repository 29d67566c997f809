#include "apps/readers/layout.hpp"

#include <algorithm>

namespace nqueens::app::readers {
namespace {

bool names_size(Text name) { return meaning_of(name) == Meaning::kSize; }
bool is_size(Text cell) { return board_size(value_in(cell)).has_value(); }
bool is_filled(Text cell) { return !cell.empty(); }

Cells copied(const std::vector<Text>& cells) { return {cells.begin(), cells.end()}; }

/// Returns the separator under which a header names the size, or else that of the row.
char separator_for(Text header, Text row) {
  for (const char mark : kSeparators) {
    const Cells cells = cells_of(header, mark);
    if (cells.size() > 1 && std::ranges::any_of(cells, names_size)) return mark;
  }
  return separator_of(row);
}

/// Runs of tabs may line columns up, as blanks do. A header shows that by a gap between two names.
bool has_run_of_tabs(Text header) { return contains(trimmed(header), "\t\t"); }

}  // namespace

Layout Layout::with_blanks(Text header, Text row) {
  const std::vector<Text> words = parted_by_gaps(header, 1);
  const std::vector<Text> phrases = parted_by_gaps(header, 2);
  const std::size_t cells = parted_by_gaps(without_comment(row), 1).size();
  const bool is_lined_up = phrases.size() > 1 && (words.size() != cells || words == phrases);
  const bool fits_words = words.size() == cells && phrases.size() != parted_by_gaps(row, 2).size();
  const std::vector<Text>& names = phrases.size() > 1 && !fits_words ? phrases : words;

  Layout layout(kBlank, copied(names));
  const bool has_index =
      cells == names.size() + 1 && header.starts_with(' ') && row.starts_with('0');
  if (has_index) {
    // A data frame numbers its rows, in a column with no name.
    layout.names_.insert(layout.names_.begin(), "");
    ++layout.width_;
  } else if (is_lined_up && !contains(header, "\t")) {
    for (const Text name : names) {
      const std::size_t begin = name.data() - header.data();
      layout.spans_.push_back({begin, begin + name.size()});
    }
  }
  return layout;
}

std::optional<Layout> Layout::under_header(const TextLine& header, const TextLine& row) {
  if (!has_word(header.text) || !has_number(row.text)) return std::nullopt;
  const char separator = separator_for(header.text, row.text);
  const bool is_by_blanks =
      separator == kBlank || (separator == '\t' && has_run_of_tabs(header.text));
  Layout layout = is_by_blanks ? with_blanks(header.text, row.text)
                               : Layout(separator, cells_of(header.text, separator));
  if (std::ranges::count_if(layout.names_, is_filled) < 2) return std::nullopt;
  layout.is_sideways_ = layout.has_sizes_across(row);
  if (layout.is_sideways_ || layout.is_header(header, row)) return layout;
  return std::nullopt;
}

bool Layout::has_sizes_across(const TextLine& row) const {
  const auto is_size_or_empty = [](Text name) { return name.empty() || is_size(name); };
  if (!names_size(names_.front()) ||
      !std::all_of(names_.begin() + 1, names_.end(), is_size_or_empty))
    return false;
  const std::string first = cells_of(row.text, separator_).front();
  return has_word(first) && !is_size(first) && !names_size(first);
}

bool Layout::is_header(const TextLine& header, const TextLine& row) const {
  const bool has_size_name = std::ranges::any_of(names_, names_size);
  if (has_number(header.text)) {
    // It could be a row, so it needs a sure sign. A frame may underline every row.
    const bool is_set_apart = header.is_underlined && !is_size(names_.front());
    const bool may_be_row = std::ranges::any_of(names_, is_size) || contains(header.text, "=");
    const bool is_above_a_row = std::ranges::any_of(cells_of(row.text, separator_), is_size);
    return is_above_a_row &&
           (has_size_name ? is_set_apart || !may_be_row : is_set_apart && !may_be_row);
  }
  if (separator_ != kBlank) return true;

  // Any title has words between blanks. A header names the size, and fits its row.
  const bool starts_with_n =
      is_among(lowercase(trimmed(names_.front(), ":")), " n size ") && !names_size(names_[1]);
  const Text text = without_comment(row.text);
  const bool fits =
      parted_by_gaps(text, 1).size() == width_ || parted_by_gaps(text, 2).size() == width_;
  const bool is_above_a_row = std::ranges::any_of(parted_by_gaps(text, 1), is_size);
  return has_size_name && is_above_a_row && (fits || starts_with_n || !spans_.empty());
}

std::optional<Layout> Layout::of_bare_row(const TextLine& row) {
  char separator = separator_of(row.text);
  Cells cells = cells_of(without_comment(row.text), separator);
  if (separator == '\t') {
    separator = kBlank;
    std::erase(cells, "");
  }
  // A line of a log has words among its numbers, or marks between them, as in "8 -> 92".
  const bool starts_with_size = is_size(cells.front());
  const auto is_mixed = [](Text cell) { return has_word(cell) && has_number(cell); };
  const auto is_figure = [](Text cell) { return has_number(cell) && !has_word(value_in(cell)); };
  bool is_row = false;
  if (separator != kBlank) {
    is_row = starts_with_size ||
             (std::ranges::any_of(cells, is_size) && std::ranges::none_of(cells, is_mixed));
  } else if (starts_with_size) {
    is_row = cells.size() <= 2 || is_figure(cells[1]) || numbers_in(row.text).size() < 2;
  } else {
    is_row = cells.size() == 2 && is_figure(cells[1]) && !has_number(cells[0]);
  }
  if (!is_row) return std::nullopt;
  Layout layout(separator, {});
  layout.width_ = std::max<std::size_t>(cells.size(), 2);
  return layout;
}

Cells Layout::cells(const Line& line) const {
  Cells cells = separator_ == kBlank ? cells_between_blanks(line) : cells_of(line.text, separator_);
  if (separator_ == '\t' && cells.size() > width_) std::erase(cells, "");
  if (separator_ == '\t' && cells.size() == 1) cells = cells_of(line.text, kBlank);
  for (std::size_t place = width_; place < cells.size(); ++place) {
    const bool is_in_comment = contains(line.text, " #") && separator_ != kBlank &&
                               cells_of(without_comment(line.text), separator_).size() <= place;
    if (!has_digit(cells[place]) || is_in_comment) continue;
    const char* const hint = separator_ == ',' ? ", and a number such as 14,200 needs quotes" : "";
    const char* const first = names_.empty() ? "the first row" : "its header";
    throw Refusal{line.number, std::string("it has more cells than ") + first + hint};
  }
  cells.resize(std::min(cells.size(), width_));
  return cells;
}

Cells Layout::cells_between_blanks(const Line& line) const {
  const Text text = without_comment(line.text);
  const std::vector<Text> words = parted_by_gaps(text, 1);
  if (words.size() == width_) return copied(words);
  const std::vector<Text> phrases = parted_by_gaps(text, 2);
  if (phrases.size() == width_) return copied(phrases);
  if (words.size() > width_ || words.size() == 1) return copied(words);
  return by_position(words, line);
}

// Blanks do not show which cell of a short row is missing, unless each stands under its name.
Cells Layout::by_position(const std::vector<Text>& cells, const Line& line) const {
  Cells placed(width_);
  for (const Text cell : cells) {
    const std::size_t begin = cell.data() - line.text.data();
    const auto is_above = [&](Span name) {
      return name.begin < begin + cell.size() && begin < name.end;
    };
    const auto name = std::ranges::find_if(spans_, is_above);
    if (name == spans_.end() || !placed[name - spans_.begin()].empty())
      throw Refusal{line.number, "it lacks a cell, and does not show which"};
    placed[name - spans_.begin()] = cell;
  }
  return placed;
}

}  // namespace nqueens::app::readers

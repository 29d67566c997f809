#include "apps/readers/drawings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/text/drawing.hpp"

namespace nqueens::app::readers {
namespace {

constexpr Text kMarks = "._-+*#xo@q01";

/// Whether a row may be the first of a drawing. Digits are drawn only if all are 0 but for one 1,
/// and a line of dashes is only a rule.
bool may_start_drawing(const std::string& row, bool is_size_known) {
  const auto ones = std::ranges::count(row, '1');
  const bool is_matrix = is_digits(row) && ones == 1;
  const bool has_numbers = is_digits(row) || contains(row, "0.") || ones > 1;
  const bool has_marks = !is_of(row, "-_*") && !has_numbers;
  const bool is_long = row.size() > 3 || (is_size_known && contains(row, "q"));
  return is_long && (is_matrix || has_marks);
}

/// The queen is Q; or where there is none, the mark that the drawing has fewest of.
std::vector<int> queens_of(const Cells& rows) {
  const std::string all = std::accumulate(rows.begin(), rows.end(), std::string());
  const auto rarity = [&](char c) { return c == 'q' ? 0 : std::ranges::count(all, c); };
  const char queen = std::ranges::min(all, {}, rarity);
  std::vector<int> columns;
  for (const std::string& row : rows) {
    const bool has_one = std::ranges::count(row, queen) == 1;
    columns.push_back(has_one ? static_cast<int>(row.find(queen)) + 1 : Listed::kNoQueen);
  }
  return columns;
}

}  // namespace

Cells Drawings::rows_in(Text text) const {
  const bool digits_name_row = !is_of(text, "0123456789._- \t,;|[]\"'");
  Cells rows = drawn_rows(text, kMarks, digits_name_row).value_or(Cells());
  const bool is_first = rows_.empty() && !rows.empty();
  if (is_first && !may_start_drawing(rows.front(), solutions_.size().has_value())) rows.clear();
  return rows;
}

void Drawings::take_row(const std::string& row) {
  if (rows_.empty()) first_line_ = input_.number();
  rows_.push_back(row);
  const int n = solutions_.size().value_or(std::min<int>(std::ssize(rows_.front()), kLargestSize));
  if (std::ssize(row) != n)
    input_.reject(fmt::format("the row has {} squares, but N is {}", row.size(), n));
  if (std::ssize(rows_) == n)
    solutions_.add_drawn(queens_of(std::exchange(rows_, {})), first_line_);
}

void Drawings::check_complete() const {
  if (!rows_.empty()) input_.reject("the drawing has too few rows", first_line_);
}

}  // namespace nqueens::app::readers

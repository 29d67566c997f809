#include "apps/readers/solutions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace nqueens::app::readers {
namespace {

/// Whether the numbers after the first could be a solution's columns, while all of them could not.
bool may_be_numbered(const std::vector<int>& columns) {
  return columns.size() > 4 && !is_permutation(columns) &&
         is_permutation({columns.begin() + 1, columns.end()});
}

}  // namespace

void Solutions::add_columns(const std::vector<int>& columns, std::size_t line) {
  check_for_row_numbers(columns, line);
  check_size(columns, line);
  if (!base_) base_ = std::ranges::count(columns, 0) > 0 ? 0 : 1;
  visit_({columns, *base_, /*is_drawn=*/false, line});
}

void Solutions::add_drawn(const std::vector<int>& columns, std::size_t line) {
  check_size(columns, line);
  visit_({columns, 1, /*is_drawn=*/true, line});
}

// A first row that is numbered 0 looks like a solution of the next size, so the second row decides.
void Solutions::check_for_row_numbers(const std::vector<int>& columns, std::size_t line) {
  const bool is_first = last_line_ == 0;
  if (!is_first && !first_number_) return;
  const bool counts_on = is_first ? size_ != std::ssize(columns) : columns[0] == *first_number_ + 1;
  first_number_.reset();
  if (is_first && !size_) first_number_ = columns[0];
  const bool is_one_too_long = size_ == std::ssize(columns) - 1;
  if (counts_on && (may_be_numbered(columns) || (is_first && is_one_too_long)))
    input_.reject("the first column may number the rows; remove it, or put a colon after it", line);
}

void Solutions::check_size(const std::vector<int>& columns, std::size_t line) {
  if (!size_ && (std::ssize(columns) > kLargestSize || !is_permutation(columns)))
    refuse("give N, or start with a row that has each column once", line);
  if (!size_) size_ = static_cast<int>(columns.size());
  if (std::ssize(columns) != *size_)
    input_.reject(fmt::format("it has {} columns, but N is {}", columns.size(), *size_), line);

  // A number alone is the size or the total if it stands above the first solution.
  if (const auto lone = std::exchange(lone_number_, std::nullopt)) {
    if (last_line_ != 0) input_.reject("a number alone is no solution", lone->line);
    if (lone->value != Count(columns.size())) totals_.push_back(*lone);
  }
  last_line_ = line;
}

void Solutions::add_lone_number(Text digits, std::size_t line) {
  std::vector<int> columns;
  for (const char digit : digits) columns.push_back(digit - '0');
  if (last_line_ == 0 && columns.size() > 3 && is_permutation(columns)) has_no_blanks_ = true;
  if (has_no_blanks_ && size_.value_or(std::ssize(columns)) == std::ssize(columns))
    return add_columns(columns, line);
  if (lone_number_) add_total(lone_number_->value, lone_number_->line);
  lone_number_ = {parse_count(digits).value_or(0), line};
}

void Solutions::add_total(Count total, std::size_t line) {
  constexpr std::size_t kMostTotals = 1000;
  if (totals_.size() == kMostTotals) input_.reject("it states a total over 1,000 times", line);
  totals_.push_back({total, line});
}

void Solutions::refuse(const std::string& cause, std::size_t line) const {
  input_.reject(cause + "; a solution is each row's column, its squares, or a drawing", line);
}

std::vector<StatedTotal> Solutions::finish() {
  if (lone_number_) totals_.push_back(*lone_number_);
  return totals_;
}

}  // namespace nqueens::app::readers

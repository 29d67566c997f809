#include <nqueens/nqueens.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "apps/terms/parts.hpp"

namespace nqueens::app::terms {
namespace {

/// Whether `value` is what remains of `exact` in a spreadsheet, which keeps 15 digits.
bool is_cut_to_15_digits(Count value, Count exact) {
  Count::Value unit = 1;
  for (std::size_t digits = to_string(exact).size(); digits > 15; --digits) unit *= 10;
  return value != exact && unit > 1 &&
         (value == exact.value() / unit * unit ||
          value == (exact.value() + unit / 2) / unit * unit);
}

/// The one start at which the most terms match, if that is two or more, and most of those compared.
std::optional<int> matching_start(const std::vector<Item>& items, bool unique) {
  std::vector<int> matches(kMaxSize + 1), compared(kMaxSize + 1);
  for (int i = 0; i < std::ssize(items) && i <= kMaxSize; ++i) {
    const auto value = parse_number(items[i].text).value;
    for (int first = 0; value && published(first + i + (first == 0), unique); ++first) {
      ++compared[first];
      matches[first] += value == published(first + i, unique) ? 1 : 0;
    }
  }
  const auto best = std::ranges::max_element(matches);
  const auto first = static_cast<int>(best - matches.begin());
  const bool clear =
      *best >= 2 && 2 * *best > compared[first] && std::ranges::count(matches, *best) == 1;
  return clear ? std::optional(first) : std::nullopt;
}

}  // namespace

void Collector::add(std::string_view size, const Item& count, const std::string& column) {
  const std::optional<int> n = size_in(size);
  if (!n) return error(count.line, in_quotes(size) + " is not a board size");
  const Number number = parse_number(count.text);
  if (!number.value && !is_open(count.text))
    return error(count.line, in_quotes(count.text) + " " + number.otherwise);
  const Term term{number.value, count.line, column};
  if (const auto exact = published(*n, unique_);
      term.value && exact && is_cut_to_15_digits(*term.value, *exact)) {
    return error(term.line,
                 to_string(*term.value) +
                     " has been rounded to a spreadsheet's 15 digits; keep counts as text");
  }
  Term& kept = reading_.terms.try_emplace(*n, term).first->second;
  if (!kept.value) kept = term;
  if (!term.value || term.value == kept.value) return;
  disputed_.insert(*n);
  error(term.line,
        fmt::format("n={} is {} here ({}) but {} on line {} ({})", *n, to_string(*term.value),
                    column, to_string(*kept.value), kept.line, kept.column));
}

bool Collector::add_list(const std::vector<Item>& items, std::optional<int> first) {
  if (!first) {
    first = matching_start(items, unique_);
    if (!first && matching_start(items, !unique_)) {
      skip_other_sequence(items.front().line);
      return true;
    }
    if (!first) return false;
    reading_.warnings.push_back(fmt::format(
        "{} has bare terms; taking offset {}, so that the first is n={}", name_, *first, *first));
  }
  for (int n = *first; const Item& item : items) add(std::to_string(n++), item, "a list");
  return true;
}

void Collector::skip_other_sequence(std::size_t line) {
  skip(line, unique_ ? "totals are not counts of classes; leave out --unique"
                     : "counts of classes (A002562) are not totals; add --unique");
}

void Collector::error(std::size_t line, const std::string& cause) {
  constexpr std::size_t kMostShown = 20;
  if (reading_.errors.size() < kMostShown) reading_.errors.push_back(at(line, cause));
}

void Collector::spend(std::size_t cells, std::size_t line) {
  constexpr std::size_t kMostCells = 3'000'000;
  if ((cells_ += cells + 1) > kMostCells)
    throw std::invalid_argument(at(line, "too many cells for tables of counts"));
}

std::string Collector::at(std::size_t line, const std::string& text) const {
  return fmt::format("{}, line {}: {}", name_, line, text);
}

Reading Collector::finish() {
  for (const int n : disputed_) reading_.terms.erase(n);
  std::string reasons;
  for (const auto& [reason, line] : skipped_) {
    reasons += fmt::format("; line {}: {}", line, reason);
    reading_.warnings.push_back(
        fmt::format("{}, line {} is passed over, with any like it: {}", name_, line, reason));
  }
  if (!reading_.terms.empty()) return std::move(reading_);
  if (!reading_.errors.empty()) throw std::invalid_argument(reading_.errors.front());
  throw std::invalid_argument(fmt::format("{} has no term of {}{}", name_, sequence(), reasons));
}

}  // namespace nqueens::app::terms

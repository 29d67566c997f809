#include <nqueens/nqueens.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "apps/terms/parts.hpp"

namespace nqueens::app::terms {
namespace {

/// Whether `value` is what remains of `exact` in a spreadsheet, which keeps 15 digits.
bool is_cut_to_15_digits(Count value, Count exact) {
  Count::Value unit = 1;
  for (std::size_t digits = to_string(exact).size(); digits > 15; --digits) unit *= 10;
  const Count down = exact.value() / unit * unit, near = (exact.value() + unit / 2) / unit * unit;
  return value != exact && (value == down || value == near);
}

/// Finds the n at which a bare list starts. It must match at least two published terms, over half
/// of those compared, and more than any other start does.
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

void Collector::add(std::string_view size, const Item& count, const std::string& where) {
  const std::optional<int> n = size_in(size);
  if (!n) return error(count.line, in_quotes(size) + " is not a board size");
  const Number number = parse_number(count.text);
  if (!number.value && !is_open(count.text))
    return error(count.line, in_quotes(count.text) + " " + number.otherwise);
  const Term term{number.value, count.line, where};
  if (term.value && is_cut_to_15_digits(*term.value, published(*n, unique).value_or(0)))
    return error(term.line, count.text + " has been rounded to a spreadsheet's 15 digits");
  Term& kept = reading.terms.try_emplace(*n, term).first->second;
  if (!kept.value) kept = term;
  if (!term.value || term.value == kept.value) return;
  disputed.insert(*n);
  error(term.line,
        fmt::format("n={} is {} here ({}) but {} on line {} ({}); --column can choose", *n,
                    to_string(*term.value), where, to_string(*kept.value), kept.line, kept.column));
}

bool Collector::add_list(const std::vector<Item>& items, std::optional<int> first) {
  if (!column.empty()) return false;
  if (!first && (first = matching_start(items, unique))) {
    reading.warnings.push_back(fmt::format(
        "{0} has bare terms; taking offset {1}, so that the first is n={1}", name, *first));
  }
  if (!first) return matching_start(items, !unique) && (skip_other_sequence(items[0].line), true);
  for (int n = *first; const Item& item : items) add(std::to_string(n++), item, "a list");
  return true;
}

void Collector::skip_other_sequence(std::size_t line) {
  skip(line, unique ? "totals are not counts of classes; leave out --unique"
                    : "counts of classes (A002562) are not totals; add --unique");
}

void Collector::error(std::size_t line, const std::string& cause) {
  constexpr std::size_t kMostShown = 20;
  if (reading.errors.size() < kMostShown)
    reading.errors.push_back(fmt::format("{}, line {}: {}", name, line, cause));
}

void Collector::spend(std::size_t more_cells, std::size_t line) {
  constexpr std::size_t kMostCells = 3'000'000;
  if ((cells += more_cells + 1) > kMostCells)
    throw std::invalid_argument(fmt::format("{}, line {}: too many cells for a table", name, line));
}

void Collector::add_loose(const Item& count) {
  if (parse_number(count.text).value || count.text.starts_with('-')) loose.push_back(count);
}

Reading Collector::finish() {
  std::set<Count> known;
  Count sum;
  for (const auto& [n, term] : reading.terms) sum += term.value.value_or(0);
  for (int n = 0; n <= kMaxSize; ++n) known.insert(published(n, unique).value_or(sum));
  for (const auto& [text, line] : loose) {
    if (!known.contains(parse_number(text).value.value_or(~Count::Value{0})) &&
        !reading.terms.empty())
      error(line, in_quotes(text) + " looks like a count, but it is not clear of which size");
  }
  // The last term of a list may stand in a sentence that was passed over, as in "... and 73712". A
  // number there that is near the next term, but is not it, is an error.
  const int last = reading.terms.empty() ? 0 : reading.terms.rbegin()->first;
  const Count next = published(last + 1, unique).value_or(0);
  for (const auto& [value, line] : strays) {
    if (next >= 40 && value != next && std::abs(to_double(value) / to_double(next) - 1) < 0.2)
      error(line, fmt::format("{} seems to be a wrong count for n={}", to_string(value), last + 1));
  }
  for (const int n : disputed) reading.terms.erase(n);
  std::string reasons;
  for (const auto& [reason, line] : skipped) {
    reasons += fmt::format("; line {}: {}", line, reason);
    reading.warnings.push_back(
        fmt::format("{}, line {} is passed over, with any like it: {}", name, line, reason));
  }
  if (!reading.terms.empty()) return std::move(reading);
  if (!reading.errors.empty()) throw std::invalid_argument(reading.errors.front());
  throw std::invalid_argument(fmt::format("{} has no term of {}{}{}", name, sequence(),
                                          column.empty() ? "" : " in a column " + in_quotes(column),
                                          reasons));
}

}  // namespace nqueens::app::terms

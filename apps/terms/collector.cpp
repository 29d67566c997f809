#include "apps/terms/collector.hpp"

#include <nqueens/nqueens.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "apps/terms/numbers.hpp"
#include "apps/text/strings.hpp"

namespace nqueens::app::terms {
namespace {

/// Whether `value` is what remains of `exact` in a spreadsheet, which keeps 15 digits.
bool is_cut_to_15_digits(Count value, Count exact) {
  Count::Value unit = 1;
  for (std::size_t digits = to_string(exact).size(); digits > 15; --digits) unit *= 10;
  const Count::Value below = exact.value() / unit * unit;
  return value != exact && unit > 1 &&
         (value == below || value == (exact.value() + unit / 2) / unit * unit);
}

int matches(const std::vector<Term>& terms, int first, bool unique) {
  int count = 0;
  for (const Term& term : terms) {
    if (term.value && term.value == published(first, unique)) ++count;
    ++first;
  }
  return count;
}

}  // namespace

Term Collector::term(std::string_view text, std::size_t line) const {
  try {
    return {parse_number(text), line};
  } catch (const std::invalid_argument& error) {
    fail(line, error.what());
  }
}

void Collector::add(std::string_view size, std::string_view count, std::size_t line) {
  const std::optional<Count> n = term(bare_size(size), line).value;
  if (!n || *n > kMostTerms) fail(line, in_quotes(size) + " is not a board size");
  add(static_cast<int>(n->value()), term(count, line));
}

void Collector::add(int n, const Term& term) {
  const auto exact = published(n, unique_);
  if (term.value && exact && is_cut_to_15_digits(*term.value, *exact)) {
    fail(term.line, to_string(*term.value) +
                        " has been rounded to a spreadsheet's 15 digits; keep counts as text");
  }
  Term& kept = reading_.terms[n];
  if (kept.value && term.value && kept.value != term.value) {
    fail(term.line, fmt::format("n={} is {} here but {} on line {}", n, to_string(*term.value),
                                to_string(*kept.value), kept.line));
  }
  if (!kept.value) kept = term;
}

void Collector::add_list(const std::vector<Term>& terms, std::optional<int> first) {
  if (terms.empty()) return;
  int n = first ? *first : infer_first(terms);
  if (!first) {
    reading_.warnings.push_back(
        fmt::format("{} has bare terms; taking offset {}, so that the first is n={}", name_, n, n));
  }
  for (const Term& term : terms) add(n++, term);
}

// One start must match more terms than any other, and most of those that it can be compared on.
int Collector::infer_first(const std::vector<Term>& terms) const {
  for (const bool unique : {unique_, !unique_}) {
    std::vector<int> scores;
    for (int first = 0; first <= kMaxSize; ++first) scores.push_back(matches(terms, first, unique));
    const auto best = std::ranges::max_element(scores);
    const auto first = static_cast<int>(best - scores.begin());
    int comparable = 0;
    for (int i = 0; i < std::ssize(terms); ++i) {
      comparable += terms[i].value && published(first + i, unique) ? 1 : 0;
    }
    if (*best >= 2 && 2 * *best > comparable && std::ranges::count(scores, *best) == 1) {
      return first;
    }
  }
  fail(terms.front().line, "cannot tell which n these terms start at; give n beside each count");
}

void Collector::skip(std::size_t line, const std::string& reason) {
  skipped_.emplace(reason, line);
}

bool Collector::skips(std::size_t line, bool has_prefix, bool counts_classes) {
  if (has_prefix) {
    skip(line, "counts of prefixes and boards are not totals");
  } else if (counts_classes != unique_) {
    skip(line, unique_ ? "totals are not counts of classes; leave out --unique"
                       : "counts of classes (A002562) are not totals; add --unique");
  }
  return has_prefix || counts_classes != unique_;
}

void Collector::fail(std::size_t line, const std::string& cause) const {
  throw std::invalid_argument(fmt::format("{}, line {}: {}", name_, line, cause));
}

// An unmarked table of the other sequence is a mix-up, not a table of wrong counts.
void Collector::check_sequence() const {
  std::vector<std::size_t> lines_of_other;
  for (const auto& [n, term] : reading_.terms) {
    const auto other = published(n, !unique_);
    if (!term.value || !other) continue;
    if (term.value != other) return;
    if (term.value != published(n, unique_)) lines_of_other.push_back(term.line);
  }
  if (lines_of_other.size() < 2) return;
  fail(lines_of_other.front(),
       fmt::format("these are terms of {}, not {}; {} --unique", sequence(false), sequence(),
                   unique_ ? "leave out" : "add"));
}

Reading Collector::finish() {
  for (const auto& [reason, line] : skipped_) {
    if (reading_.terms.empty()) fail(line, "no term to check: " + reason);
    reading_.warnings.push_back(
        fmt::format("{}, line {} is passed over, with any like it: {}", name_, line, reason));
  }
  if (reading_.terms.empty()) {
    throw std::invalid_argument(fmt::format("{} has no term of {}", name_, sequence()));
  }
  check_sequence();
  return std::move(reading_);
}

}  // namespace nqueens::app::terms

#include "parallel/run/acceptance.hpp"

#include <algorithm>
#include <cassert>

#include "core/board/published.hpp"
#include "core/plan/problem_name.hpp"
#include "parallel/run/classes.hpp"

namespace nqueens {
namespace {

Count total_of(const Sum& sum) { return sum.weighted.value() / sum.divisor; }

std::string claim_of(const Sum& sum) { return sum.whose + " gives " + to_string(total_of(sum)); }

std::optional<PublishedTerm> term_for(const Counted& counted) {
  if (!counted.problem.is_whole()) return std::nullopt;
  const int n = counted.problem.size();
  return counted.turn ? published_invariant(n, *counted.turn) : published_term(n, counted.unique);
}

/// Burnside's congruence: a total, and the solutions that each rotation of its board leaves
/// unchanged, add up to a multiple of the number of the board's symmetries. The empty board's terms
/// are published, and another's are searched for. Returns the modulus, if the total breaks it.
std::optional<int> broken_modulus(const Problem& problem, Count total, const Resources& resources,
                                  Rigour rigour) {
  constexpr int kLargestQuickSearch = 22;
  int modulus = congruence_modulus(problem);
  if (modulus == 1) return std::nullopt;
  if (problem.is_whole())
    return meets_congruence(problem.size(), total) == true ? std::nullopt : std::optional(modulus);

  const Mask symmetries = problem.symmetries();
  const bool may_search = rigour == Rigour::kThorough || problem.size() <= kLargestQuickSearch;
  Count sum = total;
  if (has(symmetries, kHalfTurn) && may_search) {
    sum += count_invariant(problem, resources, Turn::kHalf).count;
    if (has(symmetries, kQuarterTurn))
      sum += 2 * count_invariant(problem, resources, Turn::kQuarter).count;
  } else if (has(symmetries, kHalfTurn)) {
    // A board with four symmetries has only orbits of even size.
    modulus = std::min(modulus / 2, 2);
  }
  return sum.value() % modulus == 0 ? std::nullopt : std::optional(modulus);
}

/// Returns what shows the sum to be wrong, apart from any other sum.
std::optional<std::string> objection_to(const Sum& sum, const Counted& counted,
                                        const Resources& resources, Rigour rigour) {
  const Problem& problem = counted.problem;
  const auto term = term_for(counted);
  if (term && term->value != total_of(sum)) {
    return "for " + name_of(problem) + " " + claim_of(sum) + " but " + std::string(term->source) +
           " gives " + to_string(term->value);
  }
  if (counted.unique || counted.turn) return std::nullopt;
  const auto modulus = broken_modulus(problem, total_of(sum), resources, rigour);
  if (!modulus) return std::nullopt;
  return claim_of(sum) + ", which is impossible for " + name_of(problem) +
         ": it breaks Burnside's congruence modulo " + std::to_string(*modulus);
}

}  // namespace

Count accept_total(const Counted& counted, std::span<const Sum> sums, const Resources& resources,
                   Rigour rigour) {
  assert(!sums.empty());
  const Problem& problem = counted.problem;
  for (const Sum& sum : sums) {
    if (sum.weighted.value() % sum.divisor == 0) continue;
    throw WrongTotal("for " + name_of(problem) + " " + sum.whose + " has the weighted sum " +
                         to_string(sum.weighted) + ", which is no multiple of " +
                         std::to_string(sum.divisor) + ", so some part of it was miscounted",
                     problem, {sum});
  }

  const Sum& first = sums.front();
  const auto other =
      std::ranges::find_if(sums, [&](const Sum& sum) { return total_of(sum) != total_of(first); });
  if (other != sums.end()) {
    std::vector<Sum> suspects{first, *other};
    std::erase_if(suspects,
                  [&](const Sum& sum) { return !objection_to(sum, counted, resources, rigour); });
    if (suspects.empty()) suspects = {first, *other};
    throw WrongTotal("for " + name_of(problem) + " " + claim_of(first) + " but " + claim_of(*other),
                     problem, suspects);
  }

  if (const auto objection = objection_to(first, counted, resources, rigour))
    throw WrongTotal(*objection, problem, {sums.begin(), sums.end()});
  return total_of(first);
}

int congruence_modulus(const Problem& problem) {
  return problem.size() < 2 ? 1 : std::popcount(problem.symmetries());
}

}  // namespace nqueens

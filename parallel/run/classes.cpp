#include "parallel/run/classes.hpp"

#include <numeric>

#include "core/basics/clock.hpp"
#include "core/board/published.hpp"
#include "parallel/run/question.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {

Searched count_invariant(const Problem& problem, const Resources& resources, Turn turn) {
  const std::vector<Board> subtasks = invariant_subtasks(problem, turn);
  std::vector<Count> counts(subtasks.size());
  Stages stages{.fetch = items_below(subtasks.size())};
  stages.compute = [&](Item item, const Stop& stop) {
    counts[item] = count_invariant(subtasks[item], turn, stop);
  };
  const double cpu_seconds = Team(resources.threads, resources).run(stages);
  return {std::accumulate(counts.begin(), counts.end(), Count()), cpu_seconds};
}

int check_symmetry(const Problem& problem, Count total, const Resources& resources, bool thorough) {
  constexpr int kLargestQuick = 22;
  const Mask symmetries = problem.symmetries();
  if (problem.size() < 2) return 1;
  if (problem.is_whole()) return check_congruence(problem.size(), total), kSymmetries;
  int modulus = std::popcount(symmetries);
  Count sum = total;
  if (has(symmetries, kHalfTurn) && !thorough && problem.size() > kLargestQuick) {
    // A board with four symmetries has only orbits of even size.
    modulus = std::min(modulus / 2, 2);
  } else if (has(symmetries, kHalfTurn)) {
    sum += count_invariant(problem, resources, Turn::kHalf).count;
    if (has(symmetries, kQuarterTurn))
      sum += 2 * count_invariant(problem, resources, Turn::kQuarter).count;
  }
  if (sum.value() % modulus == 0) return modulus;
  throw CheckFailed(to_string(total) + " is impossible for " + name_of(problem) +
                    ": it breaks Burnside's congruence modulo " + std::to_string(modulus));
}

void check_published(const Problem& problem, bool unique, Count total, const std::string& whose) {
  const auto term = published_term(problem.size(), unique);
  if (!problem.is_whole() || !term || term->value == total) return;
  throw CheckFailed("for " + name_of(problem) + " " + whose + " gives " + to_string(total) +
                    " but " + std::string(term->source) + " gives " + to_string(term->value));
}

void turn_into_classes(Report& report, const Resources& resources) {
  if (!report.count) return;
  const Stopwatch clock;
  const Searched half = count_invariant(report.n, resources, Turn::kHalf);
  const Searched quarter = count_invariant(report.n, resources, Turn::kQuarter);
  report.count = count_classes(report.n, *report.count, half.count, quarter.count);
  report.seconds += clock.seconds();
  report.cpu_seconds += half.cpu_seconds + quarter.cpu_seconds;
}

}  // namespace nqueens

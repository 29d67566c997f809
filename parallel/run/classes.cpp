#include "parallel/run/classes.hpp"

#include <numeric>

#include "core/basics/clock.hpp"
#include "parallel/run/acceptance.hpp"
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

void turn_into_classes(Report& report, const Resources& resources) {
  if (!report.count) return;
  const Stopwatch clock;
  const Searched half = count_invariant(report.n, resources, Turn::kHalf);
  const Searched quarter = count_invariant(report.n, resources, Turn::kQuarter);
  const Count classes = count_classes(report.n, *report.count, half.count, quarter.count);
  report.count = accept_total({.problem = report.n, .unique = true}, {classes}, resources);
  report.seconds += clock.seconds();
  report.cpu_seconds += half.cpu_seconds + quarter.cpu_seconds;
}

}  // namespace nqueens

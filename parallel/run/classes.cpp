#include "parallel/run/classes.hpp"

#include <numeric>

#include "parallel/host/clock.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {

Searched count_invariant(const Request& request, Turn turn) {
  const std::vector<Board> subtasks = invariant_subtasks(request.problem, turn);
  std::vector<Count> counts(subtasks.size());
  Stages stages{.fetch = items_below(subtasks.size())};
  stages.compute = [&](Item item, const Stop& stop) {
    counts[item] = count_invariant(subtasks[item], turn, stop);
  };
  const double cpu_seconds = Team(request.threads, request.options).run(stages);
  return {std::accumulate(counts.begin(), counts.end(), Count()), cpu_seconds};
}

void apply_unique(const Request& request, Report& report) {
  if (!request.options.unique || !report.count) return;
  const Stopwatch clock;
  const Searched half = count_invariant(request, Turn::kHalf);
  const Searched quarter = count_invariant(request, Turn::kQuarter);
  report.count = count_classes(report.n, *report.count, half.count, quarter.count);
  report.seconds += clock.seconds();
  report.cpu_seconds += half.cpu_seconds + quarter.cpu_seconds;
}

}  // namespace nqueens

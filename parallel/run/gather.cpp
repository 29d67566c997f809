#include "parallel/run/gather.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <atomic>
#include <mutex>

#include "core/basics/clock.hpp"
#include "core/plan/branch_plan.hpp"
#include "parallel/run/budget.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {

std::optional<std::vector<Placement>> gather_solutions(const Request& request,
                                                       const Engine& engine) {
  constexpr std::size_t kMostGathered = 1 << 19;  // 16 MiB
  struct TooMany {};
  const Problem& problem = request.question.problem;
  const Resources& resources = request.resources;
  if (!engine.make_search(resources.simd)->prefers_to_gather(problem.board())) return std::nullopt;

  const BranchPlan parts(problem, {.branching = tightest_line});
  tbb::enumerable_thread_specific<std::unique_ptr<BoardSearch>> searches(
      [&] { return engine.make_search(resources.simd); });
  std::vector<Placement> found;
  std::mutex mutex;
  std::atomic<double> done = 0;
  const Stopwatch clock;
  const auto keep = [&](const Placement& queens) {
    if (!request.question.wants(queens)) return;
    const std::scoped_lock lock(mutex);
    if (found.size() == kMostGathered) throw TooMany{};
    found.push_back(queens);
  };
  Stages stages{.fetch = items_below(parts.units())};
  stages.compute = [&](Item item, const Stop& stop) {
    searches.local()->list(parts.unit(item), keep, stop);
    done += 1;
  };
  stages.headway = [&](double) { return Headway{done, static_cast<double>(parts.units())}; };
  try {
    const Needs needs{.each = parts.footprint(), .most_threads = parts.units()};
    Team(budget_for(resources, problem.size(), needs).threads, resources).run(stages);
  } catch (const TooMany&) {
    return std::nullopt;
  }
  std::ranges::sort(found);
  return found;
}

}  // namespace nqueens

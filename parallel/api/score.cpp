// A thread's speed is the standard time of the units that it finished, over the time that it took.
// The time limit falls within some unit. That unit is given the work that the thread's speed
// suggests, but never more than it holds, so a stall counts against the score wherever it falls.
#include "parallel/api/score.hpp"

#include <atomic>
#include <mutex>

#include "core/basics/clock.hpp"
#include "core/engines/colour/chain.hpp"
#include "core/engines/colour/gpu/counter.hpp"
#include "parallel/host/numa.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {
namespace {

class Checker {
 public:
  Checker(const Resources& resources, Score& score) : resources_(resources), score_(score) {}

  /// `cpus` has the one that the thread is pinned to, or none.
  void enter(std::size_t unit, Count value, Count expected, Item thread,
             std::span<const int> cpus) {
    const std::scoped_lock lock(mutex_);
    ++score_.checked;
    if (value == expected) return;
    std::string who = "a thread";
    bool is_new = ++score_.wrong == 1;
    if (!score_.budget.gpus.empty()) {
      is_new = score_.bad_gpus.insert(who = score_.budget.gpus[thread].device->name()).second;
    } else if (!cpus.empty()) {
      who = "CPU " + std::to_string(cpus[0]), is_new = score_.bad_cpus.insert(cpus[0]).second;
    }
    if (is_new)
      resources_.warn(who + " gave " + to_string(value) + " for unit " + std::to_string(unit) +
                      ", whose value is " + to_string(expected));
  }

 private:
  const Resources& resources_;
  Score& score_;
  std::mutex mutex_;
};

/// What one thread computes its units with.
std::function<Count(const colour::RingUnit&)> back_end(int n, const Resources& resources,
                                                       const Budget& budget, Item thread,
                                                       const Stop& stop) {
  if (budget.gpus.empty()) {
    const auto chain = std::make_shared<colour::Chain>(
        n, resources.simd, colour::ring_capacity_for(n, budget.bytes_each));
    return [chain, &stop](const colour::RingUnit& unit) { return chain->count(unit, stop); };
  }
  const colour::Frame frame = colour::ring_frame(n, colour::kMostWindows);
  const auto counter =
      std::make_shared<colour::GpuCounter>(budget.gpus[thread], frame, resources.simd, stop);
  return [counter, frame, &stop](const colour::RingUnit& unit) {
    return counter->run(schedule_of(unit, frame), stop);
  };
}

}  // namespace

Score measure_score(const colour::StandardWork& work, double seconds, const Resources& resources,
                    const Tamper& tamper) {
  const Stopwatch clock;
  const colour::RingPlan plan(work.n);
  const Needs needs = needs_of(resources, plan);
  Score score{.budget = budget_for(resources, work.n, needs)};
  score.short_of_memory = score.budget.bytes_each < needs.each.ample;
  Checker checker(resources, score);
  const std::vector<int> cpus = allowed_cpus();
  const std::size_t threads = score.budget.threads;
  std::atomic<int> started = 0;
  std::vector<Pace> paces(threads);

  Stages stages{.fetch = items_below(threads)};
  stages.compute = [&](Item thread, const Stop& stop) {
    const auto own =
        threads == cpus.size() ? std::span(cpus).subspan(thread, 1) : std::span<const int>();
    const Confinement pinned(own);
    ++started;
    const auto compute = back_end(work.n, resources, score.budget, thread, stop);
    const Stopwatch busy;
    for (std::size_t turn = thread * work.units.size() / threads;; ++turn) {
      const std::size_t index = turn % work.units.size();
      const colour::RingUnit unit = work.units[index].in(plan);
      Pace& pace = paces[thread];
      const double standard = work.units[index].seconds;
      Count value;
      try {
        value = tamper ? tamper(compute(unit), stop) : compute(unit);
      } catch (const std::overflow_error&) {
        value = 0;  // no standard unit overflows on a sound machine, or is worth 0
      } catch (const Stopped&) {
        pace.cut_work = standard, pace.cut_seconds = busy.seconds() - pace.seconds;
        throw;
      }
      pace.work += standard, pace.seconds = busy.seconds();
      checker.enter(index, value, work.units[index].value, thread, own);
    }
  };
  stages.headway = [&](double spent) { return Headway{spent, seconds}; };
  stages.tick = [&] { return clock.seconds() + 0.05 < seconds; };
  try {
    Team(score.budget.threads, resources).run(stages);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the score is of what was finished
  }
  score.budget.threads = started;
  // A thread that finished nothing is taken to be as fast as the others, unless it had the time.
  double cores = 0, timed = 0;
  for (const Pace& pace : paces) cores += pace.speed(), timed += pace.seconds > 0 ? 1 : 0;
  const double usual = cores / std::max(timed, 1.0);
  for (const Pace& pace : paces) {
    if (pace.seconds == 0 && pace.cut_seconds > 0)
      cores += std::min(usual, pace.cut_work / pace.cut_seconds);
  }
  if (cores > 0) {
    score.score = kStandardScore * cores;
    score.seconds_for_count = work.count_seconds / cores;
  }
  return score;
}

}  // namespace nqueens

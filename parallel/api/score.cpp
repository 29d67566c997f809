// Units differ in length, and the time limit may fall anywhere among them. So each unit's mean time
// is divided by its standard time, and every unit counts equally however often it was run.
#include "parallel/api/score.hpp"

#include <atomic>
#include <mutex>

#include "parallel/host/clock.hpp"
#include "parallel/host/numa.hpp"
#include "parallel/run/progress.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {
namespace {

class Scorer {
 public:
  Scorer(const colour::StandardWork& work, const Resources& resources, Score& score)
      : work_(work), resources_(resources), score_(score), timings_(work.units.size()) {}

  /// `cpus` has the one that the thread is pinned to, or none.
  void enter(std::size_t unit, Count value, double seconds, std::span<const int> cpus) {
    const std::scoped_lock lock(mutex_);
    timings_[unit].seconds += seconds;
    ++timings_[unit].runs;
    ++score_.checked;
    const Count expected = work_.units[unit].value;
    if (value == expected) return;
    ++score_.wrong;
    if (cpus.empty() ? score_.wrong > 1 : !score_.bad_cpus.insert(cpus[0]).second) return;
    resources_.warn((cpus.empty() ? "a thread" : "CPU " + std::to_string(cpus[0])) + " gave " +
                    to_string(value) + " for unit " + std::to_string(unit) + ", whose value is " +
                    to_string(expected));
  }

  /// How many standard cores one thread is worth; 0 if that is unknown.
  [[nodiscard]] double speed() const {
    double units = 0, slowdowns = 0;
    for (std::size_t i = 0; i < timings_.size(); ++i) {
      if (timings_[i].runs == 0) continue;
      units += 1;
      slowdowns += timings_[i].seconds / timings_[i].runs / work_.units[i].seconds;
    }
    return units == 0 ? 0 : units / slowdowns;
  }

  std::mutex& mutex() { return mutex_; }

 private:
  struct Timing {
    double seconds = 0, runs = 0;
  };

  const colour::StandardWork& work_;
  const Resources& resources_;
  Score& score_;
  std::mutex mutex_;
  std::vector<Timing> timings_;
};

}  // namespace

Score measure_score(const colour::StandardWork& work, double seconds, const Resources& resources,
                    const UnitComputer& compute) {
  const Stopwatch clock;
  const colour::RingPlan plan(work.n);
  const Footprint footprint = plan.footprint();
  Score score{.budget = budget_for(resources, work.n, {.each = footprint})};
  score.short_of_memory = score.budget.bytes_each < footprint.ample;
  Scorer scorer(work, resources, score);
  const std::vector<int> cpus = allowed_cpus();
  const std::size_t threads = score.budget.threads;
  std::atomic<int> started = 0;

  Stages stages{.fetch = items_below(threads)};
  stages.compute = [&](Item thread, const Stop& stop) {
    const auto own =
        threads == cpus.size() ? std::span(cpus).subspan(thread, 1) : std::span<const int>();
    const Confinement pinned(own);
    ++started;
    colour::Chain chain(work.n, resources.simd,
                        colour::ring_capacity_for(work.n, score.budget.bytes_each));
    for (std::size_t turn = thread * work.units.size() / threads;; ++turn) {
      const std::size_t index = turn % work.units.size();
      const colour::RingUnit unit = work.units[index].in(plan);
      const Stopwatch taken;
      Count value;
      try {
        value = compute(chain, unit, stop);
      } catch (const std::overflow_error&) {
        value = 0;  // no standard unit overflows on a sound machine, or is worth 0
      }
      scorer.enter(index, value, taken.seconds(), own);
    }
  };
  stages.tick = [&] {
    const std::scoped_lock not_beside_a_warning(scorer.mutex());
    if (resources.progress)
      resources.progress(progress_of(0, clock.seconds(), seconds, clock.seconds()));
    return clock.seconds() + 0.05 < seconds;
  };
  try {
    Team(score.budget.threads, resources).run(stages);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the score is of what was finished
  }
  score.budget.threads = started;
  if (const double cores = started * scorer.speed(); cores > 0) {
    score.score = kStandardScore * cores;
    score.seconds_for_count = work.count_seconds / cores;
  }
  return score;
}

}  // namespace nqueens

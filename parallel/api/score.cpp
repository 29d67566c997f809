// A thread's speed is the standard time of the units that it finished, over the time that it took.
// The time limit falls within some unit. That unit is given the work that the thread's speed
// suggests, but never more than it holds, so a stall counts against the score wherever it falls.
#include "parallel/api/score.hpp"

#include <atomic>
#include <cassert>
#include <mutex>

#include "core/basics/clock.hpp"
#include "core/engines/table.hpp"
#include "parallel/host/numa.hpp"
#include "parallel/run/budget.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {
namespace {

/// One measurement, which all its threads share.
class Measurement {
 public:
  Measurement(const StandardWork& work, const Resources& resources, const Budget& budget,
              const Tamper& tamper, Score& score)
      : work_(work), resources_(resources), budget_(budget), tamper_(tamper), score_(score) {}

  /// Computes units in turn, on the calling thread, until the stop throws.
  void run(std::size_t thread, Pace& pace, const Stop& stop) {
    // With a thread for each CPU, each is pinned, so that a wrong value can name its CPU.
    const std::size_t threads = budget_.threads;
    const auto own_cpu =
        threads == cpus_.size() ? std::span(cpus_).subspan(thread, 1) : std::span<const int>();
    const Confinement pinned(own_cpu);
    const auto counter = budget_.gpus.empty()
                             ? work_.plan->counter(resources_.simd, budget_.bytes_each)
                             : work_.plan->gpu_counter(budget_.gpus[thread], resources_.simd, stop);
    const Stopwatch busy;
    for (std::size_t turn = thread * work_.units.size() / threads;; ++turn) {
      const UnitId unit = turn % work_.units.size();
      Count value;
      try {
        value = compute(*counter, unit, stop);
      } catch (const Stopped&) {
        pace.cut_work = work_.units[unit].seconds;
        pace.cut_seconds = busy.seconds() - pace.seconds;
        throw;
      }
      pace.work += work_.units[unit].seconds;
      pace.seconds = busy.seconds();
      check(unit, value, thread, own_cpu);
    }
  }

 private:
  Count compute(UnitCounter& counter, UnitId unit, const Stop& stop) const try {
    const Count value = counter.count(unit, stop);
    return tamper_ ? tamper_(value, stop) : value;
  } catch (const std::overflow_error&) {
    return 0;  // on a sound machine no standard unit overflows, and none is worth 0
  }

  void check(UnitId unit, Count value, std::size_t thread, std::span<const int> own_cpu) {
    const Count expected = work_.units[unit].value;
    const std::scoped_lock lock(mutex_);
    ++score_.checked;
    if (value == expected) return;
    std::string who = "a thread";
    bool is_news = ++score_.wrong == 1;
    if (!budget_.gpus.empty()) {
      who = budget_.gpus[thread].device->name();
      is_news = score_.bad_gpus.insert(who).second;
    } else if (!own_cpu.empty()) {
      who = "CPU " + std::to_string(own_cpu.front());
      is_news = score_.bad_cpus.insert(own_cpu.front()).second;
    }
    if (!is_news) return;
    resources_.warn(who + " gave " + to_string(value) + " for unit " + std::to_string(unit) +
                    ", whose value is " + to_string(expected));
  }

  const StandardWork& work_;
  const Resources& resources_;
  const Budget& budget_;
  const Tamper& tamper_;
  Score& score_;
  const std::vector<int> cpus_ = allowed_cpus();
  std::mutex mutex_;
};

/// Returns how many standard cores the threads are worth. One that finished nothing is taken to be
/// as fast as the others, unless it would then have finished its unit.
double standard_cores(const std::vector<Pace>& paces) {
  double cores = 0;
  int timed = 0;
  for (const Pace& pace : paces) {
    cores += pace.speed();
    if (pace.seconds > 0) ++timed;
  }
  const double usual = cores / std::max(timed, 1);
  for (const Pace& pace : paces) {
    if (pace.seconds == 0 && pace.cut_seconds > 0)
      cores += std::min(usual, pace.cut_work / pace.cut_seconds);
  }
  return cores;
}

int cards_in(const Budget& budget) {
  std::set<const gpu::Device*> cards;
  for (const GpuShare& share : budget.gpus) cards.insert(share.device);
  return static_cast<int>(cards.size());
}

}  // namespace

std::vector<Scorer> Scorer::for_each_model(int n, const Options& options) {
  const StandardWork work = standard_work(n);
  std::vector<Scorer> scorers;
  for (const Resources& resources : Resources(options).by_model())
    scorers.push_back({work, resources});
  return scorers;
}

int Scorer::most_threads() const {
  return budget_for(resources_, work_.plan->size(), needs_of(resources_, *work_.plan)).threads;
}

Score Scorer::measure(int threads, double seconds, const Options& listener,
                      const Tamper& tamper) const {
  assert(threads > 0 && seconds > 0);
  const Stopwatch clock;
  Resources resources = resources_;
  resources.threads = threads;
  resources.progress = listener.progress;
  resources.warning = listener.warning;
  const Needs needs = needs_of(resources, *work_.plan);
  const Budget budget = budget_for(resources, work_.plan->size(), needs);
  Score score{.n = work_.plan->size(),
              .simd = resources.simd,
              .gpu = resources.gpu_model(),
              .gpus = cards_in(budget)};
  if (budget.bytes_each < needs.each.ample) score.wanted_memory = needs.each.ample * budget.threads;

  Measurement measurement(work_, resources, budget, tamper, score);
  std::vector<Pace> paces(budget.threads);
  std::atomic<int> started = 0;
  Stages stages{.fetch = items_below(paces.size())};
  stages.compute = [&](Item thread, const Stop& stop) {
    ++started;
    measurement.run(thread, paces[thread], stop);
  };
  stages.headway = [&](double spent) { return Headway{spent, seconds}; };
  stages.tick = [&] { return clock.seconds() + 0.05 < seconds; };
  try {
    Team(budget.threads, resources).run(stages);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the score is of what was finished
  }

  score.threads = started;
  if (const double cores = standard_cores(paces); cores > 0) {
    score.score = kStandardScore * cores;
    score.seconds_for_count = work_.count_seconds / cores;
  }
  return score;
}

}  // namespace nqueens

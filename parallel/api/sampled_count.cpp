#include "parallel/api/sampled_count.hpp"

#include <mutex>

#include "core/basics/clock.hpp"
#include "core/engines/fewest/population.hpp"
#include "parallel/run/budget.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {
namespace {

/// The bounds on a population's size. At the least, it fits the second-level cache.
constexpr std::size_t kLeastSize = 1 << 10, kMostSize = 1 << 16;

/// The fewest estimates that must bear the weight of the mean. With fewer, some rare large ones may
/// be missing, and the interval cannot be trusted.
constexpr double kFewestEffective = 20;

// An estimate is never negative and can be far too large, so its errors are even on a logarithmic
// scale.
Interval interval_of(const Moments& estimates, double quantile) {
  const double value = estimates.mean();
  const double factor = std::exp(quantile * estimates.standard_error() / value);
  return {value, value / factor, value * factor};
}

}  // namespace

bool SampledCount::is_sound() const {
  return exact || estimates.effective_count() >= kFewestEffective;
}

Interval SampledCount::likely() const {
  const double value = estimates.mean();
  if (exact) return {value, value, value};
  return is_sound() ? interval_of(estimates, t_quantile(estimates.effective_count() - 1))
                    : Interval{value, 0, std::max(value, bound)};
}

std::optional<Interval> SampledCount::plausible() const {
  if (exact) return likely();
  if (!is_sound()) return std::nullopt;
  const double freedom = estimates.effective_count() - 1;
  return interval_of(estimates, 3.2905 + (9.73 + 27 / freedom) / freedom);  // t's 99.95% quantile
}

SampledCount sample_count(const Problem& problem, const SamplingLimit& limit,
                          const Resources& resources) {
  const Stopwatch clock;
  SampledCount result{.bound = problem.board().breadth()};
  constexpr std::size_t kEach = fewest::Population::kBytesEach;
  const Needs needs{.each = {kLeastSize * kEach, kMostSize * kEach},
                    .most_threads = static_cast<std::size_t>(usable_threads())};
  const Budget budget = budget_for(resources, problem.size(), needs);

  // A sparse board needs a larger population. The trials that choose its size are not counted,
  // since that would favour the lucky ones.
  std::size_t size = kLeastSize;
  Random trials(limit.seed);
  for (auto population = fewest::make_population(resources.simd);; size *= 4) {
    const fewest::Generation trial =
        population->run(problem.board(), size, trials, Stop(resources.stop));
    if (trial.exact) {
      result.exact = true;
      result.estimates.add(trial.count);
      return result;
    }
    const bool is_large_enough = trial.solutions >= kLeastSize / 16;
    const bool fills_memory = 4 * size * kEach > budget.bytes_each;
    const bool is_out_of_time = clock.seconds() > limit.seconds / 400;
    if (is_large_enough || fills_memory || is_out_of_time) break;
  }

  std::mutex mutex;
  Stages stages{.fetch = items_below(budget.threads)};
  stages.compute = [&](Item thread, const Stop& stop) {
    const auto population = fewest::make_population(resources.simd);
    Random random(limit.seed + 1 + thread);
    for (std::size_t run = thread; run < limit.populations && clock.seconds() < limit.seconds;
         run += budget.threads) {
      const double estimate = population->run(problem.board(), size, random, stop).count;
      const std::scoped_lock lock(mutex);
      result.estimates.add(estimate);
    }
  };
  stages.headway = [&](double seconds) { return Headway{seconds, limit.seconds}; };
  Team(budget.threads, resources).run(stages);
  return result;
}

}  // namespace nqueens

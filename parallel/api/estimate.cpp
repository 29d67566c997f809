// A count's time and value are sums over the pieces of its plan, so the mean of a random sample of
// pieces, times their number, estimates both. A piece that takes too long is itself sampled.
#include "parallel/api/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <stdexcept>

#include "parallel/host/clock.hpp"
#include "parallel/host/machine.hpp"
#include "parallel/run/counters.hpp"
#include "parallel/run/pieces.hpp"
#include "parallel/run/progress.hpp"

namespace nqueens {
namespace {

/// A series for the 97.5% quantile of Student's t, erring on the wide side.
double t_quantile(double freedom) {
  return 1.96 + (2.37 + (2.82 + 5.56 / freedom) / freedom) / freedom;
}

class Moments {
 public:
  void add(double value) {
    count_ += 1;
    sum_ += value;
    squares_ += value * value;
  }

  /// The sum over `population` values, of which the share `seen` is known exactly.
  [[nodiscard]] Interval total(double population, double seen) const {
    const double value = sum_ * (population / count_), freedom = std::max(count_ - 1, 1.0);
    const double variance = std::max(0.0, squares_ - sum_ * sum_ / count_) / freedom;
    const double margin =
        t_quantile(freedom) * population * std::sqrt(variance / count_ * (1 - seen));
    return {value, std::max(0.0, value - margin), value + margin};
  }

 private:
  double count_ = 0, sum_ = 0, squares_ = 0;
};

/// A piece's weighted value and time, measured or projected.
struct Draw {
  double value = 0;
  double seconds = 0;
  bool whole = true;
};

Draw draw(const Plan& plan, PieceId piece, bool whole, UnitCounter& counter, Random random,
          const Stop& stop) {
  const UnitId first = plan.first_unit(piece), units = plan.first_unit(piece + 1) - first;
  // In a real run, a piece finds the tables that its neighbour left in the counter.
  if (whole && first > 0 && plan.reused_units() > 1) counter.count(first - 1, stop);
  const Drawn drawn = plan.draw_unit(piece, random);
  const double before = thread_cpu_seconds();
  Sample sample;
  if (whole) {
    for (UnitId i = 0; i < units; ++i) sample.value += counter.count(first + i, stop);
  } else {
    sample = counter.sample(drawn.unit, random, stop);
    sample.scale *= drawn.scale;
  }
  return {sample.scale * to_double(sample.value), sample.scale * (thread_cpu_seconds() - before),
          whole};
}

struct Findings {
  void add(const Draw& draw) {
    ++draws;
    values.add(draw.value);
    seconds.add(draw.seconds);
    longest = std::max(longest, draw.seconds);
    whole = whole && draw.whole;
  }

  std::size_t draws = 0;
  Moments values, seconds;
  double longest = 0;
  bool whole = true;
};

Findings sample_pieces(const Plan& plan, const Request& request, std::size_t bytes_each,
                       double seconds, OnStop on_stop) {
  const Stopwatch clock;
  const auto seed = std::random_device()();
  std::vector<PieceId> order(plan.pieces());
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), Random(seed));

  const Team team(std::min(request.resources.threads, usable_threads()), request.resources);
  Counters counters(plan, request.resources.simd, bytes_each);
  const bool whole = plan.has_quick_pieces();
  Findings findings;
  std::mutex mutex;
  Stages stages{.fetch = items_below(order.size())};
  stages.compute = [&](Item item, const Stop& stop) {
    const Draw result =
        draw(plan, order[item], whole, counters.own(), Random(seed + 1 + item), stop);
    const std::scoped_lock lock(mutex);
    findings.add(result);
  };
  stages.tick = [&] {
    if (request.resources.progress) {
      request.resources.progress(progress_of(0, clock.seconds(), seconds, clock.seconds()));
    }
    const std::scoped_lock lock(mutex);
    return findings.draws < 2 || clock.seconds() + 0.1 < seconds;
  };
  try {
    team.run(stages);
  } catch (const Stopped&) {
    if (on_stop == OnStop::kThrow || findings.draws < 2) throw;
  }
  return findings;
}

/// The costliest piece's share of the whole, by the plan's model.
double largest_share(const Plan& plan) {
  double total = 0, largest = 0;
  for (PieceId piece = 0; piece < plan.pieces(); ++piece) {
    const double effort = plan.effort(piece);
    total += effort;
    largest = std::max(largest, effort);
  }
  return largest / total;
}

Estimate estimate_one(const Request& request, double seconds, OnStop on_stop) {
  const Stopwatch clock;
  const Engine& engine = request.engine.planned(request.question, "estimate");
  const auto plan = engine.make_plan(request.question.problem);

  // Threads beyond this machine's belong to a larger one, whose memory is unknown unless stated.
  Resources sharing = request.resources;
  if (request.resources.memory == 0)
    sharing.threads = std::min(request.resources.threads, usable_threads());
  const std::size_t bytes_each = budget_for(sharing, *plan, /*with_ledger=*/false).bytes_each;
  const double share = largest_share(*plan);
  const Findings findings =
      sample_pieces(*plan, request, bytes_each, seconds - clock.seconds(), on_stop);

  const double pieces = plan->pieces(), divisor = plan->divisor();
  const double seen = findings.whole ? static_cast<double>(findings.draws) / pieces : 0;
  const Interval time = findings.seconds.total(pieces, seen),
                 sum = findings.values.total(pieces, seen);
  const double longest = findings.whole ? findings.longest : time.value * share;
  return {.engine = std::string(engine.name),
          .threads = request.resources.threads,
          .samples = findings.draws,
          .core_seconds = time,
          .count = {sum.value / divisor, sum.low / divisor, sum.high / divisor},
          .wall_seconds = std::max(time.value / request.resources.threads, longest),
          .longest_piece_seconds = longest,
          .bytes_per_thread = bytes_each};
}

/// A sum over `population` values, from independent estimates of a random few.
Interval sum_of(const std::vector<Interval>& parts, std::size_t population) {
  if (population == 1) return parts.front();
  const auto all = static_cast<double>(population), seen = static_cast<double>(parts.size()) / all;
  Moments between;
  double within = 0;
  for (const Interval& part : parts) {
    between.add(part.value);
    within = std::hypot(within, (part.high - part.value) / seen);
  }
  const Interval total = between.total(all, seen);
  const double margin = std::hypot(within, total.high - total.value);
  return {total.value, std::max(0.0, total.value - margin), total.value + margin};
}

}  // namespace

Estimate estimate_sum(const Request& request, std::vector<std::pair<Problem, int>> problems,
                      double seconds, OnStop on_stop) {
  if (!(seconds > 0)) throw std::invalid_argument("an estimate needs a positive number of seconds");
  if (request.question.unique)
    throw std::invalid_argument("an estimate is of all solutions, not of classes");
  const std::size_t population = problems.size(), chosen = std::min<std::size_t>(population, 16);
  std::ranges::shuffle(problems, Random(std::random_device()()));
  Estimate sum;
  std::vector<Interval> times, counts;
  for (const auto& [problem, repeats] : std::span(problems).first(chosen)) {
    Estimate one;
    try {
      one = estimate_one(request.about(problem), seconds / static_cast<double>(chosen), on_stop);
    } catch (const Stopped&) {
      if (on_stop == OnStop::kThrow || times.size() < 2) throw;
      break;
    }
    times.push_back(one.core_seconds);
    counts.push_back(
        {repeats * one.count.value, repeats * one.count.low, repeats * one.count.high});
    sum.engine = one.engine;
    sum.samples += one.samples;
    sum.wall_seconds += one.wall_seconds;
    sum.longest_piece_seconds = std::max(sum.longest_piece_seconds, one.longest_piece_seconds);
    sum.bytes_per_thread = std::max(sum.bytes_per_thread, one.bytes_per_thread);
  }
  sum.wall_seconds *= static_cast<double>(population) / static_cast<double>(times.size());
  sum.threads = request.resources.threads;
  sum.core_seconds = sum_of(times, population);
  sum.count = sum_of(counts, population);
  return sum;
}

// A few pieces hold much of a count, so a sample that misses them is both low and too sure of
// itself. An interval that is even on a logarithmic scale allows for that.
std::optional<Interval> plausible_counts(const Estimate& estimate) {
  constexpr std::size_t kFewestSamples = 20;
  const auto [value, low, high] = estimate.count;
  if (estimate.samples < kFewestSamples || value <= 0) return std::nullopt;
  const auto freedom = static_cast<double>(estimate.samples - 1);
  const double t = 3.2905 + (9.73 + 27 / freedom) / freedom;  // the 99.95% quantile
  const double factor = std::exp(t / t_quantile(freedom) * (high - value) / value + 1e-12);
  return Interval{value, value / factor, value * factor};
}

Estimate estimate(int n, double seconds, const Options& options) {
  const Request request(n, options);
  return estimate_sum(request, {{request.question.problem, 1}}, seconds, OnStop::kThrow);
}

}  // namespace nqueens

// A count's time is a sum over the pieces of its plan, so the mean of a random sample of pieces,
// times their number, estimates it. A piece that takes too long is itself sampled. The count comes
// from populations of boards, unless every piece has been seen.
#include "parallel/api/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <stdexcept>

#include "core/basics/clock.hpp"
#include "parallel/api/prefixes.hpp"
#include "parallel/api/sampled_count.hpp"
#include "parallel/host/machine.hpp"
#include "parallel/run/counters.hpp"
#include "parallel/run/pieces.hpp"

namespace nqueens {
namespace {

/// What a stop request does, once there are two samples.
enum class OnStop { kThrow, kReport };

/// A piece's time, measured or projected; and its value, if it was computed whole.
struct Draw {
  double value = 0;
  double seconds = 0;
  double effort = 0;  ///< the plan's finer model of the piece's time, if it has one
};

Draw draw(const Plan& plan, PieceId piece, bool whole, UnitCounter& counter, Random random,
          const Stop& stop) {
  const UnitId first = plan.first_unit(piece);
  // In a real run, a piece finds the tables that its neighbour left in the counter.
  if (whole && first > 0 && plan.reused_units() > 1) counter.count(first - 1, stop);
  const Drawn drawn = plan.draw_unit(piece, random);
  const double before = counter.clock();
  if (whole) {
    const Count value =
        plan.sum_over(piece, [&](UnitId unit) { return counter.count(unit, stop); });
    return {to_double(value), counter.clock() - before};
  }
  const Sample sample = counter.sample(drawn.unit, random, stop);
  const double seconds = sample.seconds.value_or(sample.scale * (counter.clock() - before));
  return {0, drawn.scale * seconds, drawn.piece_effort};
}

struct Findings {
  void add(const Draw& draw) {
    ++draws;
    sum += draw.value;
    efforts.add(draw.effort);
    seconds.add(draw.seconds);
    longest = std::max(longest, draw.seconds);
  }

  std::size_t draws = 0;
  Moments seconds{}, efforts{};
  double sum = 0, longest = 0;
  bool whole = true;
};

Findings sample_pieces(const Plan& plan, const Request& request, const Budget& budget,
                       double seconds, OnStop on_stop) {
  const Stopwatch clock;
  const auto seed = std::random_device()();
  std::vector<PieceId> order(plan.pieces());
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), Random(seed));

  const int threads =
      budget.gpus.empty() ? std::min(budget.threads, usable_threads()) : budget.threads;
  const Team team(threads, request.resources);
  Counters counters(plan, request.resources, budget);
  const bool whole = plan.has_quick_pieces();
  Findings findings{.whole = whole};
  std::mutex mutex;
  Stages stages{.fetch = items_below(order.size())};
  stages.compute = [&](Item item, const Stop& stop) {
    const Draw result =
        draw(plan, order[item], whole, *counters.own(stop).counter, Random(seed + 1 + item), stop);
    const std::scoped_lock lock(mutex);
    findings.add(result);
  };
  stages.headway = [&](double spent) { return Headway{spent, seconds}; };
  stages.tick = [&] {
    const std::scoped_lock lock(mutex);
    return findings.draws < 2 || clock.seconds() + 0.1 < seconds;
  };
  try {
    team.run(stages);
    if (findings.draws == order.size()) counters.self_test_all(Stop(request.resources.stop));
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

/// Estimates the costliest piece's share from a sample of the pieces' modelled times. It takes them
/// to have a gamma distribution, and finds where the greatest of so many falls, by Wilson and
/// Hilferty's rule.
double largest_share(const Moments& efforts, double pieces) {
  if (efforts.mean() == 0) return 0;
  const double ninth = efforts.variance() / (9 * efforts.mean() * efforts.mean());
  const double deviations = std::sqrt(std::max(0.0, 2 * std::log(pieces) - 3.5));
  return std::min(1.0, std::pow(1 - ninth + deviations * std::sqrt(ninth), 3) / pieces);
}

const Engine& plan_to_estimate(const Request& request) {
  if (!request.ask.confirm) return request.engine.planned(request.question, "estimate");
  const EngineChoice usual({.gpu = !request.resources.gpus.empty()}, request.engine.table());
  return request.engine.confirming(request.question,
                                   {&usual.planned(request.question, "estimate")});
}

Estimate estimate_one(const Request& request, double seconds, OnStop on_stop) {
  const Stopwatch clock;
  const Engine& engine = plan_to_estimate(request);
  const auto plan = engine.make_plan(request.question.problem);

  // Threads beyond this machine's belong to a larger one, whose memory is unknown unless stated.
  Resources sharing = request.resources;
  if (request.resources.memory == 0 && sharing.gpus.empty())
    sharing.threads = std::min(request.resources.threads, usable_threads());
  const Budget budget = budget_for(sharing, *plan, /*with_receipts=*/false);
  const int threads = budget.gpus.empty() ? request.resources.threads : budget.threads;
  const double share = largest_share(*plan);
  // Sampling the count gets a fifth of the time, which gives it far more digits than the run time
  // has. On a small board all the pieces may be computed, giving the count exactly, so those go
  // first.
  const bool count_first = plan->size() > 17;
  const auto sampled_count = [&](double time) {
    Resources quiet = request.resources;
    quiet.progress = nullptr;
    return sample_count(request.question.problem, SamplingLimit{time}, quiet).likely();
  };
  const double count_seconds = std::clamp(seconds / 5, 0.03, 2.0);
  Interval count = count_first ? sampled_count(count_seconds) : Interval();
  const Findings findings =
      sample_pieces(*plan, request, budget,
                    seconds - clock.seconds() - (count_first ? 0 : count_seconds), on_stop);

  const double pieces = plan->pieces();
  const double seen = findings.whole ? static_cast<double>(findings.draws) / pieces : 0;
  if (seen == 1) {
    const double exact = findings.sum / plan->divisor();
    count = {exact, exact, exact};
  } else if (!count_first) {
    count = sampled_count(count_seconds);
  }
  const Interval time = findings.seconds.total(pieces, seen);
  const double modelled = time.value * std::max(share, largest_share(findings.efforts, pieces));
  const double longest_seen = findings.whole ? findings.longest : 0;
  const double longest = seen == 1 ? longest_seen : std::max(longest_seen, modelled);
  return {.engine = std::string(engine.name),
          .threads = threads,
          .samples = findings.draws,
          .core_seconds = time,
          .count = count,
          .wall_seconds = std::max(time.value / threads, longest),
          .longest_piece_seconds = longest,
          .bytes_per_thread = budget.bytes_each,
          .plan_version = engine.plan_version};
}

/// Estimates the sum of `population` values, from independent estimates of a random few.
Interval sum_of(const std::vector<Interval>& parts, std::size_t population) {
  if (population == 1) return parts.front();
  const auto all = static_cast<double>(population);
  const double seen = static_cast<double>(parts.size()) / all;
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

/// Estimates a job of several problems. Each is counted once, and comes with the number of times
/// that its count goes into the total.
Estimate estimate_sum(const Request& request, std::vector<std::pair<Problem, int>> problems,
                      double seconds, OnStop on_stop) {
  if (!(seconds > 0)) throw std::invalid_argument("an estimate needs a positive number of seconds");
  if (request.question.unique)
    throw std::invalid_argument("an estimate is of all solutions, not of classes");
  const std::size_t population = problems.size();
  const std::size_t chosen = std::min<std::size_t>(population, 16);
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
    sum.plan_version = one.plan_version;
    sum.threads = one.threads;
    sum.samples += one.samples;
    sum.wall_seconds += one.wall_seconds;
    sum.longest_piece_seconds = std::max(sum.longest_piece_seconds, one.longest_piece_seconds);
    sum.bytes_per_thread = std::max(sum.bytes_per_thread, one.bytes_per_thread);
  }
  sum.wall_seconds *= static_cast<double>(population) / static_cast<double>(times.size());
  sum.core_seconds = sum_of(times, population);
  sum.gpu = request.resources.gpu_model();
  if (const int cards = std::min<int>(request.resources.gpus.size(), sum.threads); cards != 0)
    sum.gpu_seconds = sum.core_seconds.value * cards / sum.threads;
  sum.count = sum_of(counts, population);
  const double stretch = sum.core_seconds.value > 0 ? sum.wall_seconds / sum.core_seconds.value : 0;
  sum.wall_seconds_interval = {sum.wall_seconds, stretch * sum.core_seconds.low,
                               stretch * sum.core_seconds.high};
  return sum;
}

}  // namespace

std::vector<Estimate> estimate_each_model(int n, const EstimateRequest& wanted,
                                          const Options& options) {
  Request request(n, options);
  request.ask.confirm = wanted.confirm;
  std::vector<std::pair<Problem, int>> problems;
  if (wanted.by_prefix) problems = problems_by_prefix(request, *wanted.by_prefix);
  if (problems.empty()) problems = {{request.question.problem, 1}};

  const std::vector<Resources> models = request.resources.by_model();
  const double seconds = wanted.seconds / static_cast<double>(models.size());
  std::vector<Estimate> estimates;
  for (const Resources& model : models) {
    request.resources = model;
    estimates.push_back(estimate_sum(request, problems, seconds, OnStop::kReport));
    if (options.stop.stop_requested()) break;
  }
  return estimates;
}

Estimate estimate(int n, double seconds, const Options& options) {
  const Request request(n, options);
  return estimate_sum(request, {{request.question.problem, 1}}, seconds, OnStop::kThrow);
}

}  // namespace nqueens

#include "parallel/run/pieces.hpp"

#include <atomic>
#include <numeric>

#include "parallel/host/clock.hpp"
#include "parallel/run/counters.hpp"

namespace nqueens {

namespace {

void warn_once_of_portable(const Resources& resources) {
  static std::atomic<bool> said = false;
  if (usable_simd().front() != Simd::kPortable || !resources.warning || said.exchange(true)) return;
  resources.warn(
      "this CPU offers none of the vector instructions that nqueens uses, so it counts several "
      "times more slowly; give a virtual machine its host's CPU type");
}

PieceResult compute(const Plan& plan, PieceId piece, const Counters::Seat& seat, const Stop& stop) {
  UnitCounter& counter = *seat.counter;
  const double start = thread_cpu_seconds(), begun = seat.feeders == 0 ? 0 : counter.clock();
  const Count value = plan.sum_over(piece, [&](UnitId unit) { return counter.count(unit, stop); });
  return {piece, value, thread_cpu_seconds() - start, seat.gpu,
          seat.feeders == 0 ? 0 : (counter.clock() - begun) / seat.feeders};
}

}  // namespace

Work run_pieces(const Job& job, PieceQueue& queue) {
  constexpr double kLongSeconds = 3;
  const Stopwatch clock;
  const Plan& plan = *job.scheme.plan;
  const Team team(job.budget.threads, job.resources);
  Counters counters(plan, job.resources, job.budget);
  const std::size_t stretch = (plan.reused_units() - 1) / plan.units_per_piece() + 1;
  std::atomic<bool> exhausted = false;
  Stages stages;
  stages.fetch = [&] { return exhausted ? std::nullopt : std::optional<Item>(0); };
  stages.compute = [&](Item /*item*/, const Stop& stop) {
    const std::vector<PieceId> pieces = queue.take_stretch(stretch, team.size(), stop);
    if (pieces.empty()) exhausted = true;
    for (const PieceId piece : pieces) {
      const Counters::Seat& seat = counters.own(stop);
      try {
        queue.finish(compute(plan, piece, seat, stop));
      } catch (const CheckFailed&) {
        if (seat.feeders != 0) queue.distrust(seat.gpu);
        throw;
      }
    }
  };
  stages.tick = [&] {
    if (clock.seconds() > kLongSeconds) warn_once_of_portable(job.resources);
    queue.tick();
    return true;
  };
  stages.headway = [&](double) { return queue.headway(); };
  if (queue.needs_ticks()) {
    stages.tick_period = PieceQueue::kTickPeriod;
  } else if (plan.size() <= kLargestTinyBoard) {
    stages.tick = nullptr, stages.headway = nullptr;  // starting a thread would take longer
  }
  team.run(stages);
  return counters.work();
}

Count value_of_piece(const Plan& plan, const Resources& resources, PieceId piece) {
  const UnitId first = plan.first_unit(piece), units = plan.first_unit(piece + 1) - first;
  const Budget budget = budget_for(resources, plan.size(), needs_of(resources, plan, units));
  const Team team(budget.threads, resources);
  Counters counters(plan, resources, budget);
  std::vector<Count> values(units);
  Stages stages{.fetch = items_below(units)};
  stages.compute = [&](Item item, const Stop& stop) {
    values[item] = counters.own(stop).counter->count(first + item, stop);
  };
  team.run(stages);
  return std::accumulate(values.begin(), values.end(), Count());
}

}  // namespace nqueens

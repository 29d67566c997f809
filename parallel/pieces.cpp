#include "parallel/pieces.hpp"

#include "parallel/clock.hpp"

namespace nqueens {

UnitCounter& Counters::of(int worker) {
  auto& counter = counters_[worker];
  if (!counter) counter = plan_.counter(simd_, bytes_each_);
  return *counter;
}

Work Counters::work() const {
  Work total;
  for (const auto& counter : counters_) {
    if (counter) total += counter->work();
  }
  return total;
}

Work run_pieces(const Job& job, PieceQueue& queue) {
  const Plan& plan = job.plan;
  const Team team(job.budget.threads, job.request.options.stop);
  Counters counters(plan, job.request.simd, job.budget.bytes_each, team);
  Stages stages;
  stages.fetch = [&]() -> std::optional<Item> { return queue.take(); };
  stages.compute = [&](Item item, int worker, const Stop& stop) {
    const auto piece = static_cast<PieceId>(item);
    UnitCounter& counter = counters.of(worker);
    const double start = thread_cpu_seconds();
    const Count value =
        plan.sum_over(piece, [&](UnitId unit) { return counter.count(unit, stop); });
    queue.finish({piece, value, thread_cpu_seconds() - start});
  };
  stages.tick = [&] {
    queue.tick();
    return true;
  };
  team.run(stages);
  return counters.work();
}

}  // namespace nqueens

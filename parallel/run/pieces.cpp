#include "parallel/run/pieces.hpp"

#include <atomic>
#include <cassert>
#include <mutex>
#include <numeric>

#include "core/basics/clock.hpp"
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
  const bool is_on_gpu = seat.feeders != 0;
  const double cpu_start = thread_cpu_seconds();
  const double gpu_start = is_on_gpu ? counter.clock() : 0;
  const Count value = plan.sum_over(piece, [&](UnitId unit) { return counter.count(unit, stop); });
  const double gpu_seconds = is_on_gpu ? (counter.clock() - gpu_start) / seat.feeders : 0;
  return {piece, value, thread_cpu_seconds() - cpu_start, seat.gpu, gpu_seconds};
}

/// Computes pieces, and holds each GPU's results back until it has passed a self-test after them.
class PieceRunner {
 public:
  PieceRunner(const Job& job, PieceQueue& queue)
      : job_(job),
        queue_(queue),
        counters_(*job.scheme.plan, job.resources, job.budget,
                  [&queue](int gpu) { queue.distrust(gpu); }),
        held_(job.resources.gpus.size()) {}

  /// Computes one stretch of pieces on the calling thread. Returns false at the end of the work.
  bool work(int threads, const Stop& stop) {
    const Plan& plan = *job_.scheme.plan;
    const std::size_t most = (plan.reused_units() - 1) / plan.units_per_piece() + 1;
    const auto pieces = queue_.take_stretch(most, threads);
    if (!pieces) return false;
    // The other runs of a pool may be waiting for what this one holds, so an idle thread frees it.
    if (pieces->empty() && !held_.empty()) test_and_release(counters_.own(stop), stop);
    for (const PieceId piece : *pieces) {
      const Counters::Seat& seat = counters_.own(stop);
      take(compute(plan, piece, seat, stop), seat, stop);
    }
    return true;
  }

  /// Ends a run in which nothing went wrong.
  void finish() {
    const Stop stop(job_.resources.stop);
    for (const Counters::Seat* seat : counters_.one_seat_for_each_gpu())
      test_and_release(*seat, stop);
  }

  /// Ends a run that was stopped or has failed. The GPUs that still answer get a moment for their
  /// last self-tests, and the results of the others are dropped.
  void salvage() {
    if (held_.empty()) return;
    std::stop_source deadline;
    const std::jthread timer = every(kSalvageTime, [&] { deadline.request_stop(); });
    for (const Counters::Seat* seat : counters_.one_seat_for_each_gpu()) {
      if (job_.resources.gpus[seat->gpu]->stuck) continue;
      try {
        test_and_release(*seat, Stop(deadline.get_token()));
      } catch (const CheckFailed&) {
        throw;
      } catch (const std::exception&) {
        continue;
      }
    }
  }

  [[nodiscard]] Work effort() const { return counters_.work(); }

 private:
  /// With the second that a GPU's waiting work may take, this keeps a stop within two seconds.
  static constexpr std::chrono::milliseconds kSalvageTime{600};

  void take(const PieceResult& result, const Counters::Seat& seat, const Stop& stop) {
    queue_.note_computed();
    if (seat.feeders == 0) return queue_.finish(result);
    {
      const std::scoped_lock lock(mutex_);
      held_[seat.gpu].push_back(result);
    }
    if (seat.counter->is_due_for_self_test()) test_and_release(seat, stop);
  }

  /// A test vouches only for the results that the GPU had given before it began.
  void test_and_release(const Counters::Seat& seat, const Stop& stop) {
    std::unique_lock lock(mutex_);
    std::vector<PieceResult>& held = held_[seat.gpu];
    const std::vector<PieceResult> results = std::exchange(held, {});
    lock.unlock();
    if (results.empty()) return;
    try {
      counters_.self_test(seat, stop);
    } catch (const Stopped&) {
      lock.lock();
      held.insert(held.end(), results.begin(), results.end());
      throw;
    }
    for (const PieceResult& result : results) queue_.finish(result);
  }

  const Job& job_;
  PieceQueue& queue_;
  Counters counters_;
  std::mutex mutex_;
  std::vector<std::vector<PieceResult>> held_;  ///< by GPU
};

}  // namespace

Work run_pieces(const Job& job, PieceQueue& queue) {
  constexpr double kLongSeconds = 3;
  const Stopwatch clock;
  const Team team(job.budget.threads, job.resources);
  PieceRunner runner(job, queue);
  std::atomic<bool> exhausted = false;
  Stages stages;
  stages.fetch = [&] { return exhausted ? std::nullopt : std::optional<Item>(0); };
  stages.compute = [&](Item /*item*/, const Stop& stop) {
    if (!runner.work(team.size(), stop)) exhausted = true;
  };
  stages.tick = [&] {
    if (clock.seconds() > kLongSeconds) warn_once_of_portable(job.resources);
    queue.tick();
    return true;
  };
  stages.headway = [&](double) { return queue.headway(); };
  if (queue.needs_ticks()) {
    stages.tick_period = PieceQueue::kTickPeriod;
  } else if (job.scheme.plan->size() <= kLargestTinyBoard) {
    // To start a thread for the ticks would take longer than the count.
    stages.tick = nullptr;
    stages.headway = nullptr;
  }
  try {
    team.run(stages);
    runner.finish();
  } catch (...) {
    runner.salvage();
    throw;
  }
  return runner.effort();
}

Count value_of_piece(const Plan& plan, const Resources& resources, PieceId piece) {
  assert(piece < plan.pieces());
  const UnitId first = plan.first_unit(piece);
  const UnitId units = plan.first_unit(piece + 1) - first;
  const Budget budget = budget_for(resources, plan.size(), needs_of(resources, plan, units));
  const Team team(budget.threads, resources);
  Counters counters(plan, resources, budget);
  std::vector<Count> values(units);
  Stages stages{.fetch = items_below(units)};
  stages.compute = [&](Item item, const Stop& stop) {
    values[item] = counters.own(stop).counter->count(first + item, stop);
  };
  team.run(stages);
  counters.self_test_all(Stop(resources.stop));
  return std::accumulate(values.begin(), values.end(), Count());
}

}  // namespace nqueens

#include "parallel/run/team.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cassert>
#include <list>
#include <string>
#include <system_error>

#include "core/basics/clock.hpp"
#include "parallel/host/machine.hpp"
#include "parallel/host/numa.hpp"
#include "parallel/run/ending.hpp"

namespace nqueens {
namespace {

/// Notes that this process has threads inside oneTBB, for as long as it lives. oneTBB keeps a list
/// of its sleeping threads, on their own stacks. A child that is forked meanwhile inherits the list
/// without the threads, and would crash when it next used an arena.
class ArenaInUse {
 public:
  ArenaInUse() {
    process_ = getpid();
    ++arenas_;
  }
  ArenaInUse(const ArenaInUse&) = delete;
  ArenaInUse& operator=(const ArenaInUse&) = delete;
  ~ArenaInUse() { --arenas_; }

  static bool is_inherited() { return arenas_ > 0 && process_ != getpid(); }

 private:
  static inline std::atomic<int> arenas_ = 0;
  static inline std::atomic<pid_t> process_ = 0;
};

/// A thread that takes an arena's tasks for as long as it lives. TBB's own workers would do, but it
/// aborts the process when one cannot start.
class Helper {
 public:
  Helper(tbb::task_arena& arena, std::span<const int> home)
      : thread_([this, &arena, home] {
          const Confinement confinement(home);
          arena.execute([this] { group_.wait(); });
        }) {}
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;
  ~Helper() { dismiss(); }

  void dismiss() { unfinished_ = {}; }

 private:
  tbb::task_group group_;
  tbb::task_handle unfinished_ = group_.defer([] {});
  std::jthread thread_;
};

void run_pipeline(const Stages& stages, std::size_t window, Ending& ending,
                  std::atomic<double>& cpu_seconds) {
  const Stop stop(ending.token());
  const auto fetch =
      tbb::make_filter<void, Item>(tbb::filter_mode::serial_in_order, [&](tbb::flow_control& flow) {
        std::optional<Item> item;
        ending.guard([&] { item = stages.fetch(); });
        if (!item) flow.stop();
        return item.value_or(0);
      });
  const auto compute = tbb::make_filter<Item, Item>(tbb::filter_mode::parallel, [&](Item item) {
    ending.guard([&] {
      const double start = thread_cpu_seconds();
      stages.compute(item, stop);
      cpu_seconds += thread_cpu_seconds() - start;
    });
    return item;
  });
  const auto order = stages.merge ? tbb::filter_mode::serial_in_order : tbb::filter_mode::parallel;
  const auto merge = tbb::make_filter<Item, void>(order, [&](Item item) {
    ending.guard([&] {
      if (stages.merge && !stages.merge(item)) ending.end();
    });
  });
  tbb::parallel_pipeline(window, fetch & compute & merge);
}

double run_together(const Stages& stages, int size, const Resources& resources, Ending& ending) {
  const ArenaInUse in_use;
  tbb::task_arena arena(size, /*reserved_for_masters=*/size);
  arena.initialize();
  const std::vector<std::vector<int>> homes = homes_of_threads(size, allowed_cpus());
  std::list<Helper> helpers;
  try {
    for (int i = 1; i < size; ++i) helpers.emplace_back(arena, homes[i]);
  } catch (const std::system_error& error) {
    resources.warn("only " + std::to_string(helpers.size() + 1) + " of " + std::to_string(size) +
                   " threads could start (" + error.what() + "); going on with those");
  }
  const Confinement confinement(homes[0]);
  const std::size_t window = stages.window != 0 ? stages.window : helpers.size() + 1;
  std::atomic<double> cpu_seconds = 0;
  arena.execute([&] { run_pipeline(stages, window, ending, cpu_seconds); });
  for (Helper& helper : helpers) helper.dismiss();
  return cpu_seconds;
}

/// Runs the stages on the calling thread. To set up an arena would take longer than a small count.
double run_alone(const Stages& stages, Ending& ending) {
  const Stop stop(ending.token());
  const double start = thread_cpu_seconds();
  ending.guard([&] {
    while (!ending.reached()) {
      const std::optional<Item> item = stages.fetch();
      if (!item) break;
      stages.compute(*item, stop);
      if (stages.merge && !stages.merge(*item)) ending.end();
    }
  });
  return thread_cpu_seconds() - start;
}

}  // namespace

std::function<std::optional<Item>()> items_below(Item count) {
  return [count, next = Item{0}]() mutable {
    return next < count ? std::optional(next++) : std::nullopt;
  };
}

Team::Team(int threads, const Resources& resources)
    : size_(most_threads(threads)), resources_(resources) {
  assert(threads > 0);
}

int Team::most_threads(int asked) {
  if (ArenaInUse::is_inherited()) return 1;
  const int cpus = tbb::info::default_concurrency();
  const auto callers_limit = static_cast<int>(
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
  // A limit that the calling program has set on oneTBB holds for these threads too.
  const int allowed = callers_limit < cpus ? callers_limit : std::max(256, cpus);
  return std::min({asked, allowed, threads_within_ulimit()});
}

double Team::run(const Stages& stages) const {
  assert(stages.fetch && stages.compute);
  Ending ending(resources_.stop);
  double cpu_seconds = 0;
  {
    const bool reports = stages.headway && resources_.progress;
    const Stopwatch clock;
    std::chrono::milliseconds unreported{0};
    const auto tick = [&] {
      unreported += stages.tick_period;
      if (reports && unreported.count() >= 100) {
        unreported = {};
        resources_.progress(stages.headway(clock.seconds()).after(clock.seconds()));
      }
      if (stages.tick && !stages.tick()) ending.end();
    };
    std::jthread ticker;
    if (stages.tick || reports) ticker = every(stages.tick_period, [&] { ending.guard(tick); });

    if (size_ == 1) {
      cpu_seconds = run_alone(stages, ending);
    } else {
      cpu_seconds = run_together(stages, size_, resources_, ending);
    }
  }
  ending.rethrow();
  return cpu_seconds;
}

}  // namespace nqueens

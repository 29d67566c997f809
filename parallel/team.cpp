#include "parallel/team.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "parallel/clock.hpp"
#include "parallel/ending.hpp"

namespace nqueens {
namespace {

constexpr auto kParallelism = tbb::global_control::max_allowed_parallelism;

/// As many threads as TBB's pool holds on any machine.
int pool_size() { return std::max(256, tbb::info::default_concurrency()); }

/// TBB aborts if it cannot start a thread, and each may reserve this much for its stack and heap.
int threads_in_address_space() {
  constexpr rlim_t kEach = rlim_t{96} << 20;
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return static_cast<int>(std::clamp<rlim_t>(limit.rlim_cur / kEach, 1, pool_size()));
}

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
      stages.compute(item, tbb::this_task_arena::current_thread_index(), stop);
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

}  // namespace

std::function<std::optional<Item>()> items_below(Item count) {
  return [count, next = Item{0}]() mutable {
    return next < count ? std::optional(next++) : std::nullopt;
  };
}

Team::Team(int threads, std::stop_token stop)
    : size_(most_threads(threads)), stop_(std::move(stop)) {}

int Team::most_threads(int asked) { return std::min(asked, threads_in_address_space()); }

double Team::run(const Stages& stages) const {
  // TBB lends no more threads than there are cores unless told. The lowest of all such limits
  // holds, so every run asks for the same; and it keeps within one that the caller has set, since
  // TBB would otherwise print a warning.
  std::optional<tbb::global_control> more_threads;
  if (size_ > tbb::info::default_concurrency()) more_threads.emplace(kParallelism, pool_size());
  tbb::task_arena arena(
      std::min(size_, static_cast<int>(tbb::global_control::active_value(kParallelism))));

  Ending ending(stop_);
  std::atomic<double> cpu_seconds = 0;
  {
    const auto tick = [&] {
      if (!stages.tick()) ending.end();
    };
    std::jthread ticker;
    if (stages.tick) ticker = every(std::chrono::milliseconds(100), [&] { ending.guard(tick); });
    const std::size_t window = stages.window != 0 ? stages.window : static_cast<std::size_t>(size_);
    arena.execute([&] { run_pipeline(stages, window, ending, cpu_seconds); });
  }
  ending.rethrow();
  return cpu_seconds;
}

}  // namespace nqueens

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "bench/harness.hpp"
#include "core/engines/colour/chain.hpp"
#include "core/engines/colour/multiplier.hpp"
#include "core/engines/colour/plan.hpp"
#include "core/engines/colour/ring.hpp"
#include "parallel/api/work.hpp"

namespace nqueens::bench {
namespace {

Outcome run_job(const std::string& job, int n, const Options& options) {
  if (job == "list") {
    Count solutions;
    for_each_solution(
        n,
        [&](std::span<const int>) {
          solutions += 1;
          return true;
        },
        options);
    return {solutions};
  }
  const Engine* const engine = find_engine(options.engine);
  if (!engine->can(kPlan)) return {count(n, options)};
  const auto [total, work] = count_with_work(best_version(*engine, n), n, options);
  return {total, work};
}

/// A job's sizes, and its rough cost.
struct Series {
  std::string job, engine;
  int first, last;
  double core_seconds_at_16, growth;  ///< for each further size
};

void add_job(const Series& series, int n, const Options& options) {
  constexpr double kMostSeconds = 60;  // for each of five repetitions
  const std::string& job = series.job;
  const std::string name = job + (job == "list" ? "" : "/" + options.engine) +
                           "/n:" + std::to_string(n) +
                           "/threads:" + std::to_string(options.threads) +
                           (options.simd.empty() ? "" : "/simd:" + options.simd);
  if (series.core_seconds_at_16 * std::pow(series.growth, n - 16) >
      kMostSeconds * std::min(options.threads, machine().threads)) {
    std::fprintf(stderr, "nqueens-bench: left out, as it would take over five minutes: %s\n",
                 name.c_str());
    return;
  }
  add(name, [=] {
    return Prepared{[=] { return run_job(job, n, options); }, published(n).value()};
  });
}

/// A run of sizes on one thread, the last of them on more, and one size on each instruction set.
void add_series(const Series& series, const std::vector<int>& thread_counts) {
  const auto& [job, engine, first, last, seconds, growth] = series;
  for (int n = first; n <= last; ++n) add_job(series, n, {.threads = 1, .engine = engine});
  if (!find_engine(engine)->can(kPlan)) return;
  for (const int threads : thread_counts) {
    if (threads > 1) add_job(series, last, {.threads = threads, .engine = engine});
  }
  if (job == "list") return;
  for (const std::string& simd : machine().simd) {
    add_job(series, 14, {.threads = 1, .engine = engine, .simd = simd});
  }
}

}  // namespace

void add_jobs(int largest, const std::vector<int>& threads) {
  add_series({"count", "reference", 9, 11, 300, 6}, threads);
  add_series({"count", "dfs", 13, largest - 1, 0.25, 7}, threads);
  add_series({"count", "join", 13, largest, 0.03, 5}, threads);
  add_series({"count", "colour", 15, largest, 0.04, 4.2}, threads);
  add_series({"list", "dfs", 11, largest - 3, 2, 7}, threads);
}

namespace {

/// Prepares the first unit of a size's standard work. A `list_size` of 0 leaves the lists as
/// `count` has them.
Prepared prepare_standard(int n, std::size_t list_size) {
  colour::Capacity capacity = colour::ring_capacity_for(n, SIZE_MAX);
  capacity.list_size = list_size;
  const StandardWork work = standard_work(n);
  const auto plan = std::dynamic_pointer_cast<const colour::RingPlan>(work.plan);
  const auto chain = std::make_shared<colour::Chain>(n, usable_simd().front(), capacity);
  const auto iteration = [=] {
    const Work before = chain->work();
    const Count value = chain->count(plan->unit(0).value());
    return Outcome{value, list_size == 0 ? Work() : chain->work() - before};
  };
  return {iteration, work.units[0].value};
}

}  // namespace

// The values are as `nqueens audit` recomputes them. The piece of N=28 is one of the shortest that
// has units of all three common balances of colour.
void add_pieces() {
  // A fixed size of list keeps the work counters free of noise.
  constexpr std::size_t kListSize = 1 << 18;
  struct Piece {
    int n;
    PieceId number;
    std::uint64_t value;
  };
  for (const Piece piece : {Piece{24, 1000, 4'345'544'560}, Piece{28, 317'124, 471'293'338'280}}) {
    const auto iteration = [=] {
      const colour::ColourPlan plan(piece.n, 2);
      colour::Capacity capacity = plan.capacity_within(SIZE_MAX);
      capacity.list_size = kListSize;
      colour::Multiplier multiplier(piece.n, usable_simd().front(), capacity);
      const Count value = plan.sum_over(piece.number, [&](UnitId id) {
        const auto unit = plan.unit(id);
        return unit ? multiplier.count(*unit) : 0;
      });
      return Outcome{value, multiplier.work()};
    };
    add("piece/colour/n:" + std::to_string(piece.n), [=] {
      return Prepared{iteration, piece.value};
    });
  }
  for (const int n : {24, 28})
    add("piece/ring/n:" + std::to_string(n), [=] { return prepare_standard(n, kListSize); });
}

void add_list_sizes() {
  for (const int n : {28, 30}) {
    for (const std::size_t size : {0, 1 << 17, 1 << 18, 1 << 19, 1 << 20}) {
      const std::string name = size == 0 ? "fitted" : std::to_string(size);
      add("lists/n:" + std::to_string(n) + "/size:" + name,
          [=] { return prepare_standard(n, size); });
    }
  }
}

}  // namespace nqueens::bench

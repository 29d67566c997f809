#include <algorithm>

#include "bench/harness.hpp"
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
  const auto [total, work] = count_with_work(*engine, n, options);
  return {total, work};
}

void add_job(const std::string& job, int n, const Options& options) {
  const std::string name = job + (job == "list" ? "" : "/" + options.engine) +
                           "/n:" + std::to_string(n) +
                           "/threads:" + std::to_string(options.threads) +
                           (options.simd.empty() ? "" : "/simd:" + options.simd);
  add(name, [=] {
    return Prepared{[=] { return run_job(job, n, options); }, published(n).value()};
  });
}

/// A run of sizes on one thread, the last of them on more, and one size on each instruction set.
void add_series(const std::string& job, const std::string& engine, int first, int last,
                const std::vector<int>& thread_counts) {
  for (int n = first; n <= last; ++n) add_job(job, n, {.threads = 1, .engine = engine});
  if (!find_engine(engine)->can(kPlan)) return;
  for (const int threads : thread_counts) {
    if (threads > 1) add_job(job, last, {.threads = threads, .engine = engine});
  }
  if (job == "list") return;
  for (const std::string& simd : machine().simd) {
    add_job(job, 14, {.threads = 1, .engine = engine, .simd = simd});
  }
}

}  // namespace

void add_jobs(int largest, const std::vector<int>& threads) {
  add_series("count", "reference", 9, 11, threads);
  add_series("count", "dfs", 13, largest - 1, threads);
  add_series("count", "join", 13, largest, threads);
  add_series("count", "colour", 15, largest, threads);
  add_series("list", "dfs", 11, largest - 3, threads);
}

// The values are as `nqueens audit` recomputes them. The piece of N=28 is one of the shortest that
// has units of all three common balances of colour.
void add_pieces() {
  struct Piece {
    int n;
    PieceId number;
    std::uint64_t value;
  };
  for (const Piece piece : {Piece{24, 1000, 4'345'544'560}, Piece{28, 317'124, 471'293'338'280}}) {
    const auto iteration = [=] {
      const auto plan = find_plan("colour", 2)->make_plan(piece.n);
      const auto counter = plan->counter(usable_simd().front(), plan->footprint().ample);
      const Count value =
          plan->sum_over(piece.number, [&](UnitId unit) { return counter->count(unit, {}); });
      return Outcome{value, counter->work()};
    };
    add("piece/colour/n:" + std::to_string(piece.n), [=] {
      return Prepared{iteration, piece.value};
    });
  }
}

}  // namespace nqueens::bench

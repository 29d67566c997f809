#include <algorithm>

#include "bench/harness.hpp"
#include "parallel/signature.hpp"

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
  if (!engine->is_planned()) return {count(n, options)};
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
void add_series(const std::string& job, const std::string& engine, int first, int last) {
  for (int n = first; n <= last; ++n) add_job(job, n, {.threads = 1, .engine = engine});
  if (!find_engine(engine)->is_planned()) return;
  const Machine here = machine();
  for (int threads = 2; threads < 2 * here.threads; threads *= 2) {
    add_job(job, last, {.threads = std::min(threads, here.threads), .engine = engine});
  }
  if (job == "list") return;
  for (const std::string& simd : here.simd) {
    add_job(job, 14, {.threads = 1, .engine = engine, .simd = simd});
  }
}

}  // namespace

void add_jobs(int largest) {
  add_series("count", "reference", 9, 11);
  add_series("count", "dfs", 13, largest - 1);
  add_series("count", "join", 13, largest);
  add_series("count", "colour", 14, largest);
  add_series("list", "dfs", 11, largest - 3);
}

}  // namespace nqueens::bench

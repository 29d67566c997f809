#include "bench/harness.hpp"

#include <benchmark/benchmark.h>

#include <optional>

namespace nqueens::bench {
namespace {

bool wrong_answer_seen = false;

void measure(benchmark::State& state, const Prepared& prepared) {
  Outcome outcome;
  while (state.KeepRunning()) {
    outcome = prepared.iteration();
    if (outcome.answer == prepared.expected) continue;
    wrong_answer_seen = true;
    state.SkipWithError(
        ("wrong answer: " + to_string(outcome.answer) + " for " + to_string(prepared.expected))
            .c_str());
    return;
  }
  state.counters["boards"] = static_cast<double>(outcome.work.boards);
  state.counters["probes"] = static_cast<double>(outcome.work.probes);
}

}  // namespace

void add(const std::string& name, const std::function<Prepared()>& prepare) {
  // Google Benchmark calls this several times while it settles on a number of iterations.
  const auto prepared = std::make_shared<std::optional<Prepared>>();
  const auto run = [prepare, prepared](benchmark::State& state) {
    measure(state, *prepared ? **prepared : prepared->emplace(prepare()));
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->UseRealTime()->Unit(benchmark::kMillisecond);
}

bool any_wrong() { return wrong_answer_seen; }

}  // namespace nqueens::bench

#include "parallel/tally.hpp"

#include <numeric>
#include <stdexcept>

#include "core/published.hpp"
#include "parallel/checkpoint/resume.hpp"
#include "parallel/classes.hpp"
#include "parallel/ordered.hpp"

namespace nqueens {
namespace {

Report report_for(const Setup& setup, std::string_view engine) {
  const bool serial = engine == kReference;
  return {.n = setup.n,
          .engine = std::string(engine),
          .simd = serial ? "" : std::string(name_of(setup.simd)),
          .version = version(),
          .threads = serial ? 1 : setup.threads};
}

Report tally_unplanned(const Setup& setup) {
  const Stopwatch clock;
  Report report = report_for(setup, setup.options.engine == kReference ? kReference : "dfs");
  Count total;
  report.cpu_seconds = count_prefixes(setup, static_cast<int>(setup.prefix.size()),
                                      [&](std::span<const int>, Count count) { total = count; });
  report.count = total;
  report.seconds = clock.seconds();
  return report;
}

Report tally_planned(const Executor& execute, const Setup& setup) {
  const Stopwatch clock;
  const PlannedEngine& engine = setup.planned_engine("plan");
  const auto plan = engine.make_plan(setup.n);
  check_counting(engine, setup.simd, setup.n);
  std::vector<PieceId> pieces(plan->pieces());
  std::iota(pieces.begin(), pieces.end(), 0);
  const Job job{setup, engine, *plan};
  Dispatcher dispatcher(job, {}, std::move(pieces), {});
  execute(job, dispatcher);
  if (dispatcher.finished() != plan->pieces()) throw CheckFailed("a piece was lost or done twice");

  Report report = report_for(setup, engine.name);
  report.count = divide_exactly(dispatcher.sum(), plan->divisor());
  report.seconds = clock.seconds();
  report.cpu_seconds = dispatcher.cpu_seconds();
  return report;
}

void check_batch(const Setup& setup, const Batch& batch) {
  if (batch.shard != 0 || batch.shards != 0) {
    if (batch.checkpoint.empty()) throw std::invalid_argument("a shard needs a checkpoint");
    if (batch.shard < 1 || batch.shard > batch.shards) {
      throw std::invalid_argument("shard " + std::to_string(batch.shard) + "/" +
                                  std::to_string(batch.shards) + " is not I/K with I from 1 to K");
    }
  }
  if (!batch.checkpoint.empty() && !setup.prefix.empty()) {
    throw std::invalid_argument("a checkpoint holds whole totals only, not prefixes");
  }
}

}  // namespace

Report tally_with(const Executor& execute, int n, const Options& options, const Batch& batch,
                  Engines engines) {
  Setup setup(n, options, engines);
  check_batch(setup, batch);
  setup.holds_ledger = !batch.checkpoint.empty();
  if (!setup.holds_ledger && (!setup.prefix.empty() || options.engine == kReference)) {
    return tally_unplanned(setup);
  }
  Report report = setup.holds_ledger ? checkpoint::resume(execute, setup, batch)
                                     : tally_planned(execute, setup);
  apply_unique(setup, report);
  return report;
}

Report tally(int n, const Options& options, const Batch& batch) {
  return tally_with(execute_here, n, options, batch);
}

Count count(int n, const Options& options) { return tally(n, options).count.value(); }

std::optional<Count> published(int n, bool unique) {
  const auto term = published_term(n, unique);
  return term ? std::optional(term->value) : std::nullopt;
}

}  // namespace nqueens

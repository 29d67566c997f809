#include "parallel/api/tally.hpp"

#include <numeric>
#include <stdexcept>

#include "core/board/published.hpp"
#include "parallel/checkpoint/resume.hpp"
#include "parallel/host/build.hpp"
#include "parallel/run/classes.hpp"
#include "parallel/run/ordered.hpp"

namespace nqueens {
namespace {

Report report_for(const Request& request, const Engine& engine) {
  return {.n = request.question.problem.size(),
          .engine = std::string(engine.name),
          .simd = engine.can(kPlan) ? std::string(name_of(request.resources.simd)) : "",
          .version = version(),
          .threads = engine.can(kPlan) ? request.resources.threads : 1,
          .board = request.question.problem.text(),
          .plan_version = engine.plan_version,
          .commit = build::kCommit};
}

Report tally_unplanned(const Request& request) {
  const Stopwatch clock;
  Report report = report_for(request, request.engine.listing(request.question.problem));
  if (request.needs_solutions()) {
    report.cpu_seconds = count_prefixes(
        request, 0, [&](std::span<const int>, Count count) { report.count = count; });
  } else {
    const Searched invariant =
        count_invariant(request.question.problem, request.resources, *request.question.turn);
    report.count = invariant.count;
    report.cpu_seconds = invariant.cpu_seconds;
    report.engine = report.simd = "";  // it is a search of its own
  }
  report.plan_version = 0;
  report.seconds = clock.seconds();
  return report;
}

Report tally_planned(const Executor& execute, const Request& request) {
  const Stopwatch clock;
  const Engine& engine = request.engine.planned(request.question, "plan");
  const Scheme scheme(request.question.problem, engine);
  const auto& plan = scheme.plan;
  check_counting(engine, request.resources.simd, plan->size());
  std::vector<PieceId> pieces(plan->pieces());
  std::iota(pieces.begin(), pieces.end(), 0);
  const Job job{scheme, request.resources,
                budget_for(request.resources, *plan, /*with_ledger=*/false)};
  Dispatcher dispatcher(job, {}, std::move(pieces), {});
  execute(job, dispatcher);
  if (dispatcher.finished() != plan->pieces()) throw CheckFailed("a piece was lost or done twice");

  Report report = report_for(request, engine);
  report.count = divide_exactly(dispatcher.sum(), plan->divisor());
  report.seconds = clock.seconds();
  report.cpu_seconds = dispatcher.cpu_seconds();
  return report;
}

void check_batch(const Batch& batch) {
  if (batch.shard != 0 || batch.shards != 0) {
    if (batch.checkpoint.empty()) throw std::invalid_argument("a shard needs a checkpoint");
    if (batch.shard < 1 || batch.shard > batch.shards) {
      throw std::invalid_argument("shard " + std::to_string(batch.shard) + "/" +
                                  std::to_string(batch.shards) + " is not I/K with I from 1 to K");
    }
  }
}

}  // namespace

Report tally_with(const Executor& execute, const Request& request, const Batch& batch) {
  check_batch(batch);
  if (batch.checkpoint.empty() && (request.needs_solutions() || request.question.turn))
    return tally_unplanned(request);
  const Executor chosen = execute ? execute : execute_here;
  Report report = batch.checkpoint.empty() ? tally_planned(chosen, request)
                                           : checkpoint::resume(chosen, request, batch);
  if (request.question.unique) turn_into_classes(report, request.resources);
  return report;
}

Report tally(int n, const Options& options, const Batch& batch) {
  return tally_with(nullptr, Request(n, options), batch);
}

Count count(int n, const Options& options) { return tally(n, options).count.value(); }

std::optional<Count> published(int n, bool unique) {
  const auto term = published_term(n, unique);
  return term ? std::optional(term->value) : std::nullopt;
}

}  // namespace nqueens

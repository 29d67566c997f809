#include "parallel/api/tally.hpp"

#include <stdexcept>

#include "core/board/published.hpp"
#include "parallel/evidence/summary.hpp"
#include "parallel/host/build.hpp"
#include "parallel/run/classes.hpp"
#include "parallel/run/ordered.hpp"
#include "parallel/sharing/resume.hpp"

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
    const Question& question = request.question;
    if (!question.unique && !question.turn)
      check_symmetry(question.problem, report.count.value(), request.resources, /*thorough=*/true);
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
  const Job job{scheme, request.resources,
                budget_for(request.resources, *plan, /*with_receipts=*/false)};
  Dispatcher dispatcher(job);
  execute(job, dispatcher);
  if (dispatcher.totals().pieces != plan->pieces())
    throw CheckFailed("a piece was lost or done twice");

  Report report = report_for(request, engine);
  report.count = divide_exactly(dispatcher.totals().sum, plan->divisor());
  check_symmetry(scheme.problem, *report.count, request.resources, /*thorough=*/true);
  report.seconds = clock.seconds();
  report.cpu_seconds = dispatcher.totals().cpu_seconds;
  report.gpu = request.resources.gpu_model();
  if (!request.resources.gpus.empty()) report.gpu_seconds = dispatcher.totals().gpu_seconds;
  return report;
}

}  // namespace

Report tally_with(const Executor& execute, const Request& request, const Batch& batch,
                  checkpoint::Folder* folder) {
  std::ignore = checkpoint::Shards::of_batch(batch);
  if (batch.checkpoint.empty() && (request.needs_solutions() || request.question.turn))
    return tally_unplanned(request);
  const Executor chosen = execute ? execute : execute_here;
  std::optional<checkpoint::Folder> own;
  if (folder == nullptr && !batch.checkpoint.empty()) {
    folder = &own.emplace(batch.checkpoint, request, [&](const Problem& problem) {
      return problem == request.question.problem;
    });
  }
  Report report = folder == nullptr
                      ? tally_planned(chosen, request)
                      : resume(chosen, request, checkpoint::Shards::of_batch(batch), *folder);
  if (request.question.unique) turn_into_classes(report, request.resources);
  return report;
}

Report tally(int n, const Options& options, const Batch& batch) {
  return tally_with(nullptr, Request(n, options), batch);
}

std::vector<Report> merge(const std::vector<std::filesystem::path>& paths, const Options& options) {
  return reports_of(checkpoint::read_existing(paths, Resources(options)).evidence(), options);
}

Count count(int n, const Options& options) { return tally(n, options).count.value(); }

std::optional<Count> published(int n, bool unique) {
  const auto term = published_term(n, unique);
  return term ? std::optional(term->value) : std::nullopt;
}

}  // namespace nqueens

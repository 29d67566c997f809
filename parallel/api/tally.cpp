#include "parallel/api/tally.hpp"

#include <stdexcept>

#include "core/board/published.hpp"
#include "parallel/host/build.hpp"
#include "parallel/run/acceptance.hpp"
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
  const Question& question = request.question;
  Report report = report_for(request, request.engine.listing(question.problem));
  Count found;
  if (request.needs_solutions()) {
    report.cpu_seconds =
        count_prefixes(request, 0, [&](std::span<const int>, Count count) { found = count; });
  } else {
    const Searched invariant =
        count_invariant(question.problem, request.resources, question.turn.value());
    found = invariant.count;
    report.cpu_seconds = invariant.cpu_seconds;
    report.engine = report.simd = "";  // it is a search of its own
  }
  report.count =
      accept_total({question.problem, question.unique, question.turn}, {found}, request.resources);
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
  report.count =
      accept_total({scheme.problem}, {dispatcher.totals().sum, plan->divisor()}, request.resources);
  report.seconds = clock.seconds();
  report.cpu_seconds = dispatcher.totals().cpu_seconds;
  report.gpu = request.resources.gpu_model();
  if (!request.resources.gpus.empty()) report.gpu_seconds = dispatcher.totals().gpu_seconds;
  return report;
}

}  // namespace

Report tally_with(const Executor& execute, const Request& request, const Batch& batch,
                  checkpoint::Folder* folder) {
  const auto shards = checkpoint::Shards::of_batch(batch);
  if (batch.checkpoint.empty() && (request.needs_solutions() || request.question.turn))
    return tally_unplanned(request);
  const Executor chosen = execute ? execute : execute_here;
  std::optional<checkpoint::Folder> own;
  if (folder == nullptr && !batch.checkpoint.empty()) {
    folder = &own.emplace(batch.checkpoint, request, [&](const Problem& problem) {
      return problem == request.question.problem;
    });
  }
  Report report =
      folder == nullptr ? tally_planned(chosen, request) : resume(chosen, request, shards, *folder);
  if (request.question.unique) turn_into_classes(report, request.resources);
  return report;
}

Report tally(int n, const Options& options, const Batch& batch) {
  return tally_with(nullptr, Request(n, options), batch);
}

Report tally_asked(const Ask& ask, int n, const Options& options, const Batch& batch,
                   const Executor& execute) {
  Request request(n, options);
  request.ask = ask;
  return tally_with(execute, request, batch);
}

void for_each_piece_value(int n, const Options& options, std::uint64_t first, std::uint64_t last,
                          const std::function<void(PieceId, Count)>& visit) {
  const Request request(n, options);
  const Scheme scheme(request.question.problem, request.engine.planned(request.question, "pieces"));
  const Plan& plan = *scheme.plan;
  if (last >= plan.pieces()) {
    throw std::invalid_argument("a piece must be from 0 to " + std::to_string(plan.pieces() - 1) +
                                ", not " + std::to_string(last));
  }
  check_counting(*scheme.engine, request.resources.simd, n);
  for (auto piece = static_cast<PieceId>(first); piece <= last; ++piece)
    visit(piece, value_of_piece(plan, request.resources, piece));
}

Count count(int n, const Options& options) { return tally(n, options).count.value(); }

std::optional<Count> published(int n, bool unique) {
  const auto term = published_term(n, unique);
  return term ? std::optional(term->value) : std::nullopt;
}

}  // namespace nqueens

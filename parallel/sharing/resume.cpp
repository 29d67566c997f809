#include "parallel/sharing/resume.hpp"

#include <stdexcept>

#include "parallel/evidence/summary.hpp"

namespace nqueens::checkpoint {
namespace {

/// A plan that has saved some work goes on, even if it is no longer the fastest or the latest.
const Engine& choose_engine(const Request& request, const Evidence& evidence) {
  const Engine& fresh = request.engine.planned(request.question, "checkpoints");
  const Account* const begun = furthest_account(evidence, request.question.problem, request.engine);
  return begun != nullptr && begun->done() > 0 ? *begun->engine : fresh;
}

/// How far the shards have come. It has no count.
Report report_of_shards(const Scheme& scheme, const Shards& shards, const Evidence& evidence) {
  const Account* const account = evidence.find(scheme.problem, *scheme.engine);
  Report report = bare_report(scheme.problem, *scheme.engine);
  for (PieceId piece = 0; piece < scheme.plan->pieces(); ++piece) {
    if (!shards.has_piece(piece)) continue;
    ++report.pieces;
    report.pieces_done += account != nullptr && account->counted(piece) != nullptr ? 1 : 0;
  }
  return report;
}

/// Adds the pieces that it saves to `saved`, and returns false if it was stopped.
bool work_off(const Executor& execute, const Job& job, const Shards& shards, Folder& folder,
              std::size_t& saved) {
  check_counting(*job.scheme.engine, job.resources.simd, job.scheme.problem.size());
  Dispatcher dispatcher(job, &folder, shards);
  bool stopped = false;
  try {
    execute(job, dispatcher);
    folder.look_if_due();
  } catch (const Stopped&) {
    stopped = true;
  } catch (...) {
    dispatcher.recorder()->save(/*sync=*/true);
    throw;
  }
  for (const auto& file : dispatcher.recorder()->close()) folder.reader().read_file(file);
  // A stop that came at the same moment may have hidden the failure.
  if (dispatcher.has_distrusted_a_gpu())
    throw CheckFailed("a GPU has failed its self-test, so none of its work counts");
  saved += dispatcher.totals().pieces;
  return !stopped;
}

}  // namespace

// The total comes from what was read back from the disk, so that it is checked against the runs
// that went on beside this one.
Report resume(const Executor& execute, const Request& request, const Shards& shards,
              Folder& folder) {
  const Problem& problem = request.question.problem;
  const Evidence& evidence = folder.evidence();
  folder.look_if_due();
  const Engine& engine = choose_engine(request, evidence);
  std::optional<Scheme> scheme;
  std::size_t saved = 0;
  for (bool going = true;;) {
    const Account* account = evidence.find(problem, engine);
    const bool total = shards.of == 0 && account != nullptr && account->complete();
    if (total) {
      folder.check_whole();
      check_problem(evidence, problem, request.resources, /*thorough=*/saved > 0 && going);
    } else {
      folder.check_disputes(problem);
    }
    if (!total && !scheme) scheme.emplace(problem, engine);
    Report report =
        total ? summarise(evidence, *account) : report_of_shards(*scheme, shards, evidence);
    report.pieces_saved = saved;
    if (report.pieces_done == report.pieces || !going) return report;

    const Job job{*scheme, request.resources,
                  budget_for(request.resources, *scheme->plan, /*with_receipts=*/true)};
    going = work_off(execute, job, shards, folder, saved);
    // The work of a file that has been removed is done again.
    account = evidence.find(problem, engine);
    if (going && account != nullptr && folder.reader().has_lost_a_file(*account))
      folder.read_again();
  }
}

}  // namespace nqueens::checkpoint

#include "parallel/checkpoint/resume.hpp"

#include <stdexcept>
#include <utility>

#include "parallel/checkpoint/summary.hpp"

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

Ledger read_folder(const fs::path& folder, const Request& request, const Resources& resources) {
  Ledger ledger(resources, request.question.problem, request.engine.table());
  if (!fs::exists(folder)) return ledger;
  if (!fs::is_directory(folder)) {
    throw std::invalid_argument("the checkpoint " + folder.string() + " is not a folder");
  }
  ledger.read({folder});
  return ledger;
}

/// A plan that has saved some work goes on, even if it is no longer the fastest or the latest
/// version.
const Engine& choose_engine(const Request& request, const Ledger& ledger) {
  const Engine& fresh = request.engine.planned(request.question, "checkpoints");
  const Account* const begun = furthest_account(ledger, request.question.problem, request.engine);
  return begun != nullptr && begun->done > 0 ? *begun->engine : fresh;
}

const Account* account_of(const Ledger& ledger, const Problem& problem, const Engine& engine) {
  const auto found = ledger.accounts().find({problem, &engine});
  return found == ledger.accounts().end() ? nullptr : &found->second;
}

/// Returns how many pieces it saved.
std::size_t work_off(const Executor& execute, const Job& job, const Batch& batch,
                     std::vector<PieceId> pending, std::vector<PieceId> earlier) {
  check_counting(*job.scheme.engine, job.resources.simd, job.scheme.problem.size());
  Dispatcher dispatcher(job, batch, std::move(pending), std::move(earlier));
  try {
    execute(job, dispatcher);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the report shows what is missing
  } catch (...) {
    dispatcher.save();
    throw;
  }
  dispatcher.save();
  return dispatcher.finished();
}

}  // namespace

Report resume(const Executor& execute, const Request& request, const Batch& batch) {
  const Problem& problem = request.question.problem;
  Ledger ledger = read_folder(batch.checkpoint, request, request.resources);
  const Engine& engine = choose_engine(request, ledger);
  const Account* account = account_of(ledger, problem, engine);
  if (batch.shards == 0 && account != nullptr && account->complete()) {
    return summarise(ledger, *account);
  }

  const Scheme scheme(problem, engine);
  const auto& plan = scheme.plan;
  std::vector<PieceId> pending, earlier;
  for (PieceId piece = 0; piece < plan->pieces(); ++piece) {
    if (batch.shards != 0 && shard_of(piece, batch.shards) != batch.shard) continue;
    (account != nullptr && account->entries[piece].done() ? earlier : pending).push_back(piece);
  }
  Report report{.n = problem.size(),
                .engine = std::string(engine.name),
                .pieces = pending.size() + earlier.size(),
                .pieces_done = earlier.size(),
                .board = problem.text(),
                .plan_version = engine.plan_version};
  ledger = Ledger(request.resources);
  std::size_t saved = 0;
  if (!pending.empty()) {
    const Job job{scheme, request.resources,
                  budget_for(request.resources, *plan, /*with_ledger=*/true)};
    saved = work_off(execute, job, batch, std::move(pending), std::move(earlier));
  }
  report.pieces_done += saved;

  // The total comes from the disk, so that it is checked against runs that went on beside this one.
  if (batch.shards == 0 && report.pieces_done == report.pieces) {
    Resources quiet = request.resources;
    quiet.warning = nullptr;
    ledger = read_folder(batch.checkpoint, request, quiet);
    account = account_of(ledger, problem, engine);
    if (account == nullptr) {
      throw std::runtime_error("the files in " + batch.checkpoint.string() + " have been removed");
    }
    report = summarise(ledger, *account);
  }
  report.pieces_saved = saved;
  return report;
}

}  // namespace nqueens::checkpoint

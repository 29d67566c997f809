#include "parallel/checkpoint/resume.hpp"

#include <stdexcept>
#include <utility>

#include "parallel/checkpoint/summary.hpp"

namespace nqueens::checkpoint {
namespace {

namespace fs = std::filesystem;

Ledger read_folder(const fs::path& folder, const Setup& setup, const Options& options) {
  Ledger ledger(options, setup.n, setup.engines);
  if (!fs::exists(folder)) return ledger;
  if (!fs::is_directory(folder)) {
    throw std::invalid_argument("the checkpoint " + folder.string() + " is not a folder");
  }
  ledger.read({folder});
  return ledger;
}

/// A plan that has been begun goes on, even if it is no longer the fastest or the latest version.
const PlannedEngine& choose_engine(const Setup& setup, const Ledger& ledger) {
  const PlannedEngine& fresh = setup.planned_engine("checkpoints");
  const Account* const begun =
      furthest_account(ledger, setup.n, setup.options.engine == "auto" ? "" : fresh.name);
  return begun != nullptr ? *begun->engine : fresh;
}

const Account* account_of(const Ledger& ledger, int n, const PlannedEngine& engine) {
  const auto found = ledger.accounts().find({n, &engine});
  return found == ledger.accounts().end() ? nullptr : &found->second;
}

/// Returns how many pieces it saved.
std::size_t work_off(const Executor& execute, const Job& job, const Batch& batch,
                     std::vector<PieceId> pending, std::vector<PieceId> earlier) {
  if (pending.empty()) return 0;
  std::ignore = job.setup.bytes_per_thread(job.plan);  // refuses a small cap before a file is made
  check_counting(job.engine, job.setup.simd, job.setup.n);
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

Report resume(const Executor& execute, const Setup& setup, const Batch& batch) {
  const int n = setup.n;
  Ledger ledger = read_folder(batch.checkpoint, setup, setup.options);
  const PlannedEngine& engine = choose_engine(setup, ledger);
  const Account* account = account_of(ledger, n, engine);
  if (batch.shards == 0 && account != nullptr && account->complete()) {
    return summarise(ledger, *account);
  }

  const auto plan = engine.make_plan(n);
  std::vector<PieceId> pending, earlier;
  for (PieceId piece = 0; piece < plan->pieces(); ++piece) {
    if (batch.shards != 0 && shard_of(piece, batch.shards) != batch.shard) continue;
    (account != nullptr && account->entries[piece].done() ? earlier : pending).push_back(piece);
  }
  Report report{.n = n,
                .engine = std::string(engine.name),
                .pieces = pending.size() + earlier.size(),
                .pieces_done = earlier.size()};
  ledger = Ledger(setup.options);
  const std::size_t saved =
      work_off(execute, {setup, engine, *plan}, batch, std::move(pending), std::move(earlier));
  report.pieces_done += saved;

  // The total comes from the disk, so that it is checked against runs that went on beside this one.
  if (batch.shards == 0 && report.pieces_done == report.pieces) {
    ledger = read_folder(batch.checkpoint, setup, {.stop = setup.options.stop});
    account = account_of(ledger, n, engine);
    if (account == nullptr) {
      throw std::runtime_error("the files in " + batch.checkpoint.string() + " have been removed");
    }
    report = summarise(ledger, *account);
  }
  report.pieces_saved = saved;
  return report;
}

}  // namespace nqueens::checkpoint

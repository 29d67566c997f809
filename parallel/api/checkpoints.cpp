#include "parallel/api/checkpoints.hpp"

#include <algorithm>

#include "core/basics/clock.hpp"
#include "parallel/evidence/judge.hpp"
#include "parallel/evidence/summary.hpp"
#include "parallel/run/classes.hpp"

namespace nqueens {
namespace {

std::vector<std::string> void_records_of(const checkpoint::Account& account) {
  std::vector<std::string> paths;
  for (const auto& [file, source] : account.sources) {
    if (source.is_record() && !source.discards.empty()) paths.push_back(file);
  }
  return paths;
}

bool has_run(const checkpoint::Account& account) {
  return std::ranges::any_of(account.sources, [](const auto& one) {
    return one.second.is_work() && one.second.method() == checkpoint::Method::kCount;
  });
}

}  // namespace

Checkpoints::Checkpoints(std::vector<std::filesystem::path> paths, const Options& options,
                         const std::optional<Problem>& only)
    : paths_(std::move(paths)),
      resources_(options),
      unique_(options.unique),
      reader_(checkpoint::read_existing(paths_, resources_, only)) {}

std::vector<Report> Checkpoints::judge() const {
  std::vector<Report> reports = judge_all(reader_.evidence(), resources_);
  if (!unique_) return reports;
  for (Report& report : reports) {
    if (!report.board.empty()) {
      throw std::invalid_argument(
          "the checkpoint has a board, whose classes do not follow from its total");
    }
    turn_into_classes(report, resources_);
  }
  return reports;
}

bool Checkpoints::has_all_prefixes() const {
  return std::ranges::all_of(prefix_rows(reader_.evidence()), [](const checkpoint::PrefixRow& row) {
    return row.finished == row.prefixes;
  });
}

std::vector<Unfinished> Checkpoints::unfinished(const Problem& problem) const {
  const checkpoint::Evidence& evidence = reader_.evidence();
  std::vector<Unfinished> plans;
  for (const checkpoint::Account* account : evidence.accounts_of(problem)) {
    const bool is_begun = account->done() > 0 || account == furthest_account(evidence, problem);
    if (account->complete() || !is_begun) continue;
    plans.push_back({.problem = problem,
                     .engine = account->engine,
                     .plan_name = evidence.plan_name(*account),
                     .report = summarise(*account),
                     .share_done = share_done(*account),
                     .checkpoint = has_run(*account) ? checkpoints_of(*account).front() : "",
                     .has_void_record = !void_records_of(*account).empty()});
  }
  return plans;
}

std::vector<std::string> Checkpoints::void_records() const {
  std::set<std::string> paths;
  for (const checkpoint::Account* account : reader_.evidence().accounts())
    std::ranges::copy(void_records_of(*account), std::inserter(paths, paths.end()));
  return {paths.begin(), paths.end()};
}

std::vector<SchemeId> Checkpoints::complete_plans() const {
  std::vector<SchemeId> plans;
  for (const checkpoint::Account* account : reader_.evidence().accounts()) {
    if (account->complete()) plans.push_back(account->id);
  }
  return plans;
}

void Checkpoints::for_each_piece(
    const std::function<void(const SchemeId&, PieceId, Count)>& visit) const {
  for (const checkpoint::Account* account : reader_.evidence().accounts()) {
    if (!account->complete()) continue;
    account->for_each_piece([&](PieceId piece, const checkpoint::Entry& entry) {
      visit(account->id, piece, entry.value);
    });
  }
}

std::vector<Dossier> Checkpoints::dossiers() const {
  return dossiers_of(reader_.evidence(), resources_);
}

std::vector<Status> Checkpoints::status(double stale_seconds) {
  constexpr double kLongestWatch = 5;  // over two heartbeats
  std::vector folders = paths_;
  std::erase_if(folders, [](const auto& path) { return !is_directory(path); });
  const Stopwatch clock;
  while (clock.seconds() < kLongestWatch && has_doubtful_run(reader_, stale_seconds)) {
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    reader_.read(folders);
  }
  return status_of(reader_, stale_seconds);
}

std::vector<Discarded> discard(const std::filesystem::path& folder, const Unwanted& unwanted,
                               const Options& options) {
  return checkpoint::discard(folder, unwanted, Resources(options));
}

std::vector<Report> merge(const std::vector<std::filesystem::path>& paths, const Options& options) {
  return Checkpoints(paths, options).judge();
}

}  // namespace nqueens

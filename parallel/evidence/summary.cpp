#include "parallel/evidence/summary.hpp"

#include <algorithm>
#include <set>

namespace nqueens::checkpoint {
namespace {

/// Takes a detail from the first file, and clears it if a later file differs.
template <class T>
void keep_if_same(T& detail, const T& value, bool is_first) {
  if (is_first) detail = value;
  if (detail != value) detail = T();
}

void add_runs(const Account& account, Report& report) {
  std::map<std::string, double> seconds_by_run;  // the files of one run were written side by side
  for (const auto& [file, source] : account.sources) {
    if (!source.is_work() || source.receipts == 0) continue;
    const Site& site = source.header.site;
    const bool is_first = seconds_by_run.empty();
    keep_if_same(report.simd, site.simd, is_first);
    keep_if_same(report.version, site.program, is_first);
    keep_if_same(report.threads, site.threads, is_first);
    keep_if_same(report.commit, site.commit, is_first);
    keep_if_same(report.gpu, site.gpu, is_first);
    if (!site.gpu.empty()) report.gpu_seconds = report.gpu_seconds.value_or(0) + source.gpu_seconds;
    double& seconds = seconds_by_run[source.header.run];
    seconds = std::max(seconds, source.elapsed);
    report.cpu_seconds += source.cpu_seconds;
  }
  for (const auto& [run, seconds] : seconds_by_run) report.seconds += seconds;
}

void add_short_shards(const Account& account, Report& report) {
  report.shards = latest_shards(account);
  if (report.shards == 0) return;
  std::set<int> shards;
  for (PieceId piece = 0; piece < account.id.pieces; ++piece) {
    if (account.counted(piece) == nullptr) shards.insert(shard_of(piece, report.shards));
  }
  report.short_shards.assign(shards.begin(), shards.end());
}

}  // namespace

double share_of_pieces(const Account& account) {
  return static_cast<double>(account.done()) / account.id.pieces;
}

const Account* furthest_account(const Evidence& evidence, const Problem& problem,
                                const EngineChoice& choice) {
  const Account* best = nullptr;
  for (const Account* account : evidence.accounts_of(problem)) {
    if (!choice.allows(*account->engine)) continue;
    if (best == nullptr || share_of_pieces(*account) >= share_of_pieces(*best)) best = account;
  }
  return best;
}

std::vector<const Account*> furthest_accounts(const Evidence& evidence) {
  std::vector<const Account*> accounts = evidence.accounts();
  std::erase_if(accounts, [&](const Account* account) {
    return account != furthest_account(evidence, account->id.problem);
  });
  return accounts;
}

std::vector<const Account*> complete_accounts(const Evidence& evidence, const Problem& problem) {
  std::vector<const Account*> accounts = evidence.accounts_of(problem);
  std::erase_if(accounts, [](const Account* account) { return !account->complete(); });
  return accounts;
}

std::vector<const Account*> independent_plans(const Evidence& evidence, const Account& account) {
  std::vector<const Account*> others = complete_accounts(evidence, account.id.problem);
  std::erase_if(others, [&](const Account* other) {
    return !are_independent(*other->engine, *account.engine);
  });
  return others;
}

bool is_repeated_in_full(const Account& account) {
  return account.confirmed().either == account.id.pieces;
}

double share_done(const Account& account) {
  const auto plan = account.scheme().plan;
  double done = 0;
  double missing = 0;
  for (PieceId piece = 0; piece < account.id.pieces; ++piece) {
    double& part = account.counted(piece) != nullptr ? done : missing;
    part += plan->effort(piece);
  }
  return done / (done + missing);
}

std::vector<std::string> checkpoints_of(const Account& account) {
  // Runs rank before records, and records before audits.
  std::map<std::string, std::tuple<bool, bool, std::size_t>> ranks;
  for (const auto& [file, source] : account.sources) {
    const bool is_run = source.is_work() && source.method() == Method::kCount;
    if (!source.is_work() && account.has_work()) continue;
    for (const std::string& checkpoint : source.checkpoints) {
      auto& rank = ranks[checkpoint];
      rank = std::max(rank, {is_run, source.is_work(), source.receipts});
    }
  }
  std::vector<std::string> checkpoints;
  checkpoints.reserve(ranks.size());
  for (const auto& [checkpoint, rank] : ranks) checkpoints.push_back(checkpoint);
  std::ranges::stable_sort(checkpoints, std::greater(),
                           [&](const std::string& checkpoint) { return ranks.at(checkpoint); });
  return checkpoints;
}

Count weighted_sum(const Account& account) {
  Count sum;
  account.for_each_piece([&](PieceId, const Entry& entry) { sum += entry.value; });
  return sum;
}

Report bare_report(const Problem& problem, const Engine& engine) {
  return {.n = problem.size(),
          .engine = std::string(engine.name),
          .board = problem.text(),
          .plan_version = engine.plan_version};
}

int latest_shards(const Account& account) {
  std::pair<std::string, int> latest;
  for (const auto& [file, source] : account.sources) {
    if (source.header.shards.of != 0)
      latest = std::max(latest, {source.header.started, source.header.shards.of});
  }
  return latest.second;
}

Report summarise(const Account& account) {
  Report report = bare_report(account.id.problem, *account.engine);
  report.pieces = account.id.pieces;
  report.pieces_done = account.done();
  add_runs(account, report);
  add_short_shards(account, report);
  return report;
}

}  // namespace nqueens::checkpoint

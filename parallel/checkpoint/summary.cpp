#include "parallel/checkpoint/summary.hpp"

#include <algorithm>
#include <set>

#include "core/board/published.hpp"
#include "parallel/run/classes.hpp"

namespace nqueens::checkpoint {
namespace {

Count total_of(const Account& account) {
  Count sum;
  for (const Entry& entry : account.entries) sum += entry.value;
  return divide_exactly(sum, account.plan->divisor());
}

void check_totals(const Ledger& ledger, const Problem& problem) {
  std::vector<std::pair<std::string, Count>> totals;
  for (const Account* account : ledger.accounts_of(problem)) {
    if (account->complete())
      totals.emplace_back("the " + ledger.plan_name(*account) + " plan", total_of(*account));
  }
  const int n = problem.size();
  if (const auto term = published_term(n); term && problem.is_whole())
    totals.emplace_back(term->source, term->value);
  for (const auto& [name, total] : totals) {
    if (total == totals[0].second) continue;
    throw CheckFailed("for N=" + std::to_string(n) + " " + totals[0].first + " gives " +
                      to_string(totals[0].second) + " but " + name + " gives " + to_string(total) +
                      "; an audit can find the faulty file");
  }
}

void add_runs(const Runs& runs, Report& report) {
  const Site site = runs.site.value_or(Site());
  report.simd = site.simd;
  report.version = site.program;
  report.threads = site.threads;
  report.commit = site.commit;
  report.shards = runs.shards;
  for (const auto& [run, seconds] : runs.seconds_by_run) report.seconds += seconds;
  for (const auto& [file, seconds] : runs.cpu_seconds_by_file) report.cpu_seconds += seconds;
}

void add_short_shards(const Account& account, Report& report) {
  if (report.shards == 0) return;
  std::set<int> shards;
  for (PieceId piece = 0; piece < account.entries.size(); ++piece) {
    if (!account.entries[piece].done()) shards.insert(shard_of(piece, report.shards));
  }
  report.short_shards.assign(shards.begin(), shards.end());
}

}  // namespace

const Account* furthest_account(const Ledger& ledger, const Problem& problem,
                                const EngineChoice& choice) {
  const Account* best = nullptr;
  for (const Account* account : ledger.accounts_of(problem)) {
    if (!choice.allows(*account->engine)) continue;
    if (best == nullptr ||
        account->done * best->entries.size() >= best->done * account->entries.size()) {
      best = account;
    }
  }
  return best;
}

Report summarise(const Ledger& ledger, const Account& account) {
  Report report{.n = account.plan->size(),
                .engine = std::string(account.engine->name),
                .pieces = account.entries.size(),
                .pieces_done = account.done,
                .board = account.problem.text(),
                .plan_version = account.engine->plan_version};
  check_totals(ledger, account.problem);
  if (account.complete()) report.count = total_of(account);
  add_runs(account.runs, report);
  add_short_shards(account, report);
  return report;
}

}  // namespace nqueens::checkpoint

namespace nqueens {

std::vector<Report> merge(const std::vector<std::filesystem::path>& paths, const Options& options) {
  return checkpoint::reports_of(checkpoint::read_existing(paths, Resources(options)), options);
}

std::vector<Report> checkpoint::reports_of(const Ledger& ledger, const Options& options) {
  const Resources resources(options);
  std::vector<Report> reports;
  for (const auto& [key, account] : ledger.accounts()) {
    if (&account != furthest_account(ledger, account.problem)) continue;
    if (options.unique && !account.problem.is_whole()) {
      throw std::invalid_argument(
          "the checkpoint has a board, whose classes do not follow from its total");
    }
    reports.push_back(summarise(ledger, account));
    if (options.unique) turn_into_classes(reports.back(), resources);
  }
  return reports;
}

}  // namespace nqueens

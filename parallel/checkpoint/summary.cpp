#include "parallel/checkpoint/summary.hpp"

#include <algorithm>
#include <set>

#include "core/published.hpp"
#include "parallel/classes.hpp"

namespace nqueens::checkpoint {
namespace {

Count total_of(const Account& account) {
  Count sum;
  for (const Entry& entry : account.entries) sum += entry.value;
  return divide_exactly(sum, account.plan->divisor());
}

void check_totals(const Ledger& ledger, const Problem& problem) {
  std::vector<std::pair<std::string, Count>> totals;
  for (const auto& [key, account] : ledger.accounts()) {
    if (key.first == problem && account.complete()) {
      totals.emplace_back("the " + std::string(account.engine->name) + " plan", total_of(account));
    }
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

/// Keeps a detail while all the files agree on it.
template <class T>
void agree(T& detail, const T& value, bool first) {
  detail = first || detail == value ? value : T();
}

/// The files of one run ran side by side, and a copy of a file is no more work.
void add_runs(const Account& account, Report& report) {
  std::map<std::string, double> by_run, by_file;
  for (const Source& source : account.sources) {
    if (source.records == 0) continue;
    const Header& header = source.header;
    agree(report.simd, header.site.simd, by_file.empty());
    agree(report.version, header.site.program, by_file.empty());
    agree(report.threads, header.site.threads, by_file.empty());
    by_run[header.run] = std::max(by_run[header.run], source.elapsed);
    by_file[header.file] = std::max(by_file[header.file], source.cpu_seconds);
  }
  for (const auto& [run, seconds] : by_run) report.seconds += seconds;
  for (const auto& [file, seconds] : by_file) report.cpu_seconds += seconds;
}

void add_short_shards(const Account& account, Report& report) {
  std::string latest;
  for (const Source& source : account.sources) {
    if (source.header.shards == 0 || source.header.started < latest) continue;
    latest = source.header.started;
    report.shards = source.header.shards;
  }
  if (report.shards == 0) return;
  std::set<int> shards;
  for (PieceId piece = 0; piece < account.entries.size(); ++piece) {
    if (!account.entries[piece].done()) shards.insert(shard_of(piece, report.shards));
  }
  report.short_shards.assign(shards.begin(), shards.end());
}

}  // namespace

const Account* furthest_account(const Ledger& ledger, const Problem& problem,
                                std::string_view engine) {
  const Account* best = nullptr;
  for (const auto& [key, account] : ledger.accounts()) {
    if (key.first != problem || (!engine.empty() && engine != account.engine->name)) continue;
    if (best == nullptr ||
        account.done * best->entries.size() >= best->done * account.entries.size()) {
      best = &account;
    }
  }
  return best;
}

Report summarise(const Ledger& ledger, const Account& account) {
  Report report{.n = account.plan->size(),
                .engine = std::string(account.engine->name),
                .pieces = account.entries.size(),
                .pieces_done = account.done,
                .board = account.problem.text()};
  check_totals(ledger, account.problem);
  if (account.complete()) report.count = total_of(account);
  add_runs(account, report);
  add_short_shards(account, report);
  return report;
}

}  // namespace nqueens::checkpoint

namespace nqueens {

std::vector<Report> merge(const std::vector<std::filesystem::path>& paths, const Options& options) {
  const Options running{.threads = options.threads,
                        .simd = options.simd,
                        .unique = options.unique,
                        .stop = options.stop};
  const Request checked(0, running);
  const checkpoint::Ledger ledger = checkpoint::read_existing(paths, options);
  std::vector<Report> reports;
  for (const auto& [key, account] : ledger.accounts()) {
    if (&account != furthest_account(ledger, account.problem)) continue;
    if (options.unique && !account.problem.is_whole()) {
      throw std::invalid_argument(account.sources.front().path.string() +
                                  " counts a board, whose classes do not follow from its total");
    }
    apply_unique(checked.about(account.problem), reports.emplace_back(summarise(ledger, account)));
  }
  return reports;
}

}  // namespace nqueens

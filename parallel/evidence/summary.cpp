#include "parallel/evidence/summary.hpp"

#include <algorithm>
#include <set>

#include "core/text/strings.hpp"
#include "parallel/evidence/prefixes.hpp"
#include "parallel/run/classes.hpp"

namespace nqueens::checkpoint {
namespace {

void check_disputes(const Evidence& evidence, const Problem& problem) {
  const std::vector<Dispute> disputes = evidence.disputes(problem);
  if (disputes.empty()) return;
  const std::string many = std::to_string(disputes.size()) + " pieces are disputed; ";
  throw CheckFailed((disputes.size() > 1 ? many : "") + disputes.front().text);
}

/// A wrong sum does not say which piece is wrong.
template <class Check>
void with_advice(const Account& account, const Check& check) try {
  check();
} catch (const CheckFailed& failure) {
  throw CheckFailed(
      failure.what() +
      ("; to find the faulty file, run: nqueens audit " + shell_word(folder_of_work(account))) +
      " --sample 24h --save " + shell_word(folder_of_work(account)));
}

/// Keeps a detail while all the files agree on it.
template <class T>
void keep_if_same(T& detail, const T& value) {
  if (detail != value) detail = T();
}

void add_runs(const Account& account, Report& report) {
  std::map<std::string, double> seconds_by_run;  // the files of one run were written side by side
  for (const auto& [file, source] : account.sources) {
    if (!source.is_work() || source.receipts == 0) continue;
    const Site& site = source.header.site;
    if (seconds_by_run.empty())
      std::tie(report.simd, report.version, report.threads, report.commit, report.gpu) =
          std::tie(site.simd, site.program, site.threads, site.commit, site.gpu);
    keep_if_same(report.simd, site.simd);
    keep_if_same(report.version, site.program);
    keep_if_same(report.threads, site.threads);
    keep_if_same(report.commit, site.commit);
    keep_if_same(report.gpu, site.gpu);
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

const Account* furthest_account(const Evidence& evidence, const Problem& problem,
                                const EngineChoice& choice) {
  const Account* best = nullptr;
  for (const Account* account : evidence.accounts_of(problem)) {
    if (!choice.allows(*account->engine)) continue;
    if (best == nullptr || account->done() * best->id.pieces >= best->done() * account->id.pieces) {
      best = account;
    }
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

std::vector<const Account*> other_plans(const Evidence& evidence, const Account& account) {
  std::vector<const Account*> others = evidence.accounts_of(account.id.problem);
  std::erase_if(others, [&](const Account* other) {
    return other->id.fingerprint == account.id.fingerprint || !other->complete();
  });
  return others;
}

bool is_computed_twice(const Evidence& evidence, const Account& account) {
  return account.complete() && (!other_plans(evidence, account).empty() ||
                                account.confirmed().either == account.id.pieces);
}

std::string folder_of_work(const Account& account) {
  const auto fullest = std::ranges::max_element(account.sources, {}, [](const auto& entry) {
    const Source& source = entry.second;
    return std::tuple(source.is_work(), source.method() == Method::kCount, source.receipts);
  });
  return folder_of(fullest->second.path);
}

Count total_of(const Account& account) {
  Count sum;
  account.for_each_piece([&](PieceId, const Entry& entry) { sum += entry.value; });
  return divide_exactly(sum, account.id.divisor);
}

void check_problem(const Evidence& evidence, const Problem& problem, const Resources& resources,
                   bool thorough) {
  check_disputes(evidence, problem);
  std::optional<std::pair<std::string, Count>> first;
  for (const Account* account : evidence.accounts_of(problem)) {
    if (!account->complete()) continue;
    with_advice(*account, [&] {
      const std::string name = "the " + evidence.plan_name(*account) + " plan";
      const Count total = total_of(*account);
      if (first && first->second != total) {
        throw CheckFailed("for " + name_of(problem) + " " + first->first + " gives " +
                          to_string(first->second) + " but " + name + " gives " + to_string(total));
      }
      check_published(problem, /*unique=*/false, total, name);
      if (!first) check_symmetry(problem, total, resources, thorough);
      first = {name, total};
    });
  }
}

void check_all(const Evidence& evidence, const Resources& resources) {
  for (const Account* account : furthest_accounts(evidence))
    check_problem(evidence, account->id.problem, resources, /*thorough=*/false);
  for (const PrefixRow& row : prefix_rows(evidence)) {
    if (!row.sum) continue;
    const Account& any = *row.cells.front().account;
    with_advice(any,
                [&] { check_sum_of_prefixes(row.whole, /*unique=*/false, *row.sum, resources); });
    const Account* const whole = furthest_account(evidence, row.whole);
    if (whole == nullptr || !whole->complete() || total_of(*whole) == row.sum) continue;
    with_advice(any, [&] {
      throw CheckFailed("the prefixes of " + name_of(row.whole) + " do not add up to its total");
    });
  }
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

Report summarise(const Evidence& evidence, const Account& account) {
  Report report = bare_report(account.id.problem, *account.engine);
  report.pieces = account.id.pieces;
  report.pieces_done = account.done();
  check_disputes(evidence, account.id.problem);
  if (account.complete()) report.count = total_of(account);
  add_runs(account, report);
  add_short_shards(account, report);
  return report;
}

std::vector<Report> reports_of(const Evidence& evidence, const Options& options) {
  const Resources resources(options);
  check_all(evidence, resources);
  std::vector<Report> reports;
  for (const Account* account : furthest_accounts(evidence)) {
    if (options.unique && !account->id.problem.is_whole()) {
      throw std::invalid_argument(
          "the checkpoint has a board, whose classes do not follow from its total");
    }
    reports.push_back(summarise(evidence, *account));
    if (options.unique) turn_into_classes(reports.back(), resources);
  }
  return reports;
}

}  // namespace nqueens::checkpoint

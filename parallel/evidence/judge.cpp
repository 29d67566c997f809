#include "parallel/evidence/judge.hpp"

#include <algorithm>

#include "parallel/evidence/summary.hpp"

namespace nqueens::checkpoint {
namespace {

Sum sum_of_plan(const Evidence& evidence, const Account& account) {
  return {.weighted = weighted_sum(account),
          .divisor = account.id.divisor,
          .whose = "the " + evidence.plan_name(account) + " plan",
          .engine = account.engine};
}

/// Accepts the total of sums that come from these accounts. To a refusal it adds what its reader
/// needs in order to find the faulty piece.
Count accept_or_locate(const Problem& problem, const std::vector<Sum>& sums,
                       const Evidence& evidence, const std::vector<const Account*>& accounts,
                       const Resources& resources, Rigour rigour) try {
  return accept_total({problem}, sums, resources, rigour);
} catch (WrongTotal& refusal) {
  for (Sum& suspect : refusal.suspects) {
    if (suspect.engine == nullptr) continue;
    suspect.is_repeated = is_repeated_in_full(*evidence.find(refusal.problem, *suspect.engine));
  }
  for (const Account* account : accounts) {
    for (const std::string& checkpoint : checkpoints_of(*account)) {
      if (std::ranges::count(refusal.checkpoints, checkpoint) == 0)
        refusal.checkpoints.push_back(checkpoint);
    }
  }
  throw;
}

}  // namespace

std::optional<Count> judge(const Evidence& evidence, const Problem& problem,
                           const Resources& resources, Rigour rigour) {
  const std::vector<Dispute> disputes = evidence.disputes(problem);
  if (!disputes.empty()) throw Disputed(disputes.front(), disputes.size());
  const std::vector<const Account*> accounts = complete_accounts(evidence, problem);
  if (accounts.empty()) return std::nullopt;
  std::vector<Sum> sums;
  sums.reserve(accounts.size());
  for (const Account* account : accounts) sums.push_back(sum_of_plan(evidence, *account));
  return accept_or_locate(problem, sums, evidence, accounts, resources, rigour);
}

std::optional<Count> judge(const Evidence& evidence, const PrefixRow& row,
                           const Resources& resources, Rigour rigour) {
  Count sum;
  std::vector<const Account*> accounts;
  for (const PrefixRow::Cell& cell : row.cells) {
    if (cell.account == nullptr) continue;
    sum += judge(evidence, cell.account->id.problem, resources).value_or(0);
    accounts.push_back(cell.account);
  }
  if (row.finished < row.prefixes) return std::nullopt;
  std::vector<Sum> sums{sum_of_prefixes(sum)};
  for (const Account* whole : complete_accounts(evidence, row.whole)) {
    sums.push_back(sum_of_plan(evidence, *whole));
    accounts.push_back(whole);
  }
  return accept_or_locate(row.whole, sums, evidence, accounts, resources, rigour);
}

std::vector<Report> judge_all(const Evidence& evidence, const Resources& resources) {
  std::vector<Report> reports;
  for (const Account* account : furthest_accounts(evidence)) {
    reports.push_back(summarise(*account));
    reports.back().count = judge(evidence, account->id.problem, resources);
  }
  for (const PrefixRow& row : prefix_rows(evidence)) judge(evidence, row, resources);
  return reports;
}

}  // namespace nqueens::checkpoint

#include "parallel/sharing/plan_choice.hpp"

#include <algorithm>
#include <stdexcept>

#include "parallel/evidence/summary.hpp"

namespace nqueens::checkpoint {
namespace {

/// A plan that has saved some work goes on, even if it is no longer the fastest or the latest.
const Engine& first_plan(const Request& request, const Evidence& evidence) {
  const Engine& fresh = request.engine.planned(request.question, "checkpoints");
  const Account* const begun = furthest_account(evidence, request.question.problem, request.engine);
  return begun != nullptr && begun->done() > 0 ? *begun->engine : fresh;
}

/// Whether a plan has been taken up in earnest. One that a user only tried may be far too slow.
bool is_wanted(const Account& account) {
  const auto confirms = [](const auto& one) {
    return one.second.header.ask && one.second.header.ask->confirm;
  };
  return account.complete() || !account.set_aside().empty() ||
         std::ranges::any_of(account.sources, confirms);
}

/// The same command must resume, so an independent plan that is finished or under way comes before
/// any new one.
const Engine& confirming_plan(const Request& request, const Evidence& evidence) {
  const Problem& problem = request.question.problem;
  std::vector<const Engine*> finished;
  for (const Account* account : complete_accounts(evidence, problem))
    finished.push_back(account->engine);
  if (finished.empty()) {
    throw std::invalid_argument("the first count of " + name_of(problem) +
                                " is unfinished, so there is nothing to confirm yet");
  }
  const Account* furthest = nullptr;
  for (const Account* account : evidence.accounts_of(problem)) {
    const auto is_checked = [&](const Engine* other) {
      return are_independent(*account->engine, *other);
    };
    const bool is_candidate = request.engine.allows(*account->engine) && is_wanted(*account);
    if (!is_candidate || std::ranges::none_of(finished, is_checked)) continue;
    if (furthest == nullptr || share_of_pieces(*account) >= share_of_pieces(*furthest))
      furthest = account;
  }
  if (furthest != nullptr) return *furthest->engine;
  return request.engine.confirming(request.question, finished);
}

}  // namespace

std::vector<const Engine*> plans_to_finish(const Request& request, const Evidence& evidence) {
  std::vector<const Engine*> plans{request.ask.confirm ? &confirming_plan(request, evidence)
                                                       : &first_plan(request, evidence)};
  for (const Account* account : evidence.accounts_of(request.question.problem)) {
    if (account->engine == plans.front() || !request.engine.allows(*account->engine)) continue;
    if (!account->complete() && !account->set_aside().empty()) plans.push_back(account->engine);
  }
  return plans;
}

}  // namespace nqueens::checkpoint

// What the evidence proves of whole counts.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/evidence/evidence.hpp"
#include "parallel/run/engine_choice.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens::checkpoint {

/// The account of that problem with the largest share done, of those that the choice allows; or
/// null.
const Account* furthest_account(const Evidence& evidence, const Problem& problem,
                                const EngineChoice& choice = EngineChoice("auto"));

/// The furthest account of each problem.
std::vector<const Account*> furthest_accounts(const Evidence& evidence);

/// The complete accounts of its problem that cut the work in another way.
std::vector<const Account*> other_plans(const Evidence& evidence, const Account& account);

/// Whether another plan has the total too, or every piece has been computed a second time.
bool is_computed_twice(const Evidence& evidence, const Account& account);

/// A report that says only what is counted, and by which plan.
Report bare_report(const Problem& problem, const Engine& engine);

/// How many shards the latest sharded run had, or 0.
int latest_shards(const Account& account);

/// Throws CheckFailed if a piece of the problem is disputed, or if its complete accounts differ
/// from each other or from what is published, or break the congruence. `thorough` is
/// check_symmetry's.
void check_problem(const Evidence& evidence, const Problem& problem, const Resources& resources,
                   bool thorough);

/// The same for every problem, and for the sum of each count by prefixes. `merge` and `status` both
/// ask this.
void check_all(const Evidence& evidence, const Resources& resources);

/// The folder of its largest file.
std::string folder_of_work(const Account& account);

/// Of a complete account. It checks only that the divisor leaves no remainder.
Count total_of(const Account& account);

/// The report of one account, with a count if it is complete. It checks the disputes first.
Report summarise(const Evidence& evidence, const Account& account);

/// What `merge` returns.
std::vector<Report> reports_of(const Evidence& evidence, const Options& options);

}  // namespace nqueens::checkpoint

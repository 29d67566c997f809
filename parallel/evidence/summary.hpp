// What the evidence says of whole counts: how far each has come, and how often it was computed.
// judge.hpp gives their totals.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/evidence/evidence.hpp"
#include "parallel/run/engine_choice.hpp"

namespace nqueens::checkpoint {

/// Returns the problem's account with the largest share done, among those that the choice allows.
/// Returns null if there is none.
const Account* furthest_account(const Evidence& evidence, const Problem& problem,
                                const EngineChoice& choice = EngineChoice("auto"));

/// Returns the furthest account of each problem.
std::vector<const Account*> furthest_accounts(const Evidence& evidence);

std::vector<const Account*> complete_accounts(const Evidence& evidence, const Problem& problem);

/// Returns the complete accounts of the same problem whose plans are independent of this one's.
std::vector<const Account*> independent_plans(const Evidence& evidence, const Account& account);

/// Whether it is complete, and a second run or an audit has computed every piece again.
bool is_repeated_in_full(const Account& account);

double share_of_pieces(const Account& account);

/// Returns the share of the work that is done, by the plan's model of each piece's effort.
double share_done(const Account& account);

/// Returns the checkpoints that hold its work, with the fullest first.
std::vector<std::string> checkpoints_of(const Account& account);

/// Returns the sum of the values of its pieces.
Count weighted_sum(const Account& account);

/// Returns a report that says only what is counted, and by which plan.
Report bare_report(const Problem& problem, const Engine& engine);

/// Returns how many shards the latest sharded run had, or 0.
int latest_shards(const Account& account);

/// Returns the report of one account. It has no count, which only the judge may give.
Report summarise(const Account& account);

}  // namespace nqueens::checkpoint

// What a ledger adds up to.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/checkpoint/reader.hpp"
#include "parallel/run/engine_choice.hpp"

namespace nqueens::checkpoint {

/// The account of that problem with the largest share done, of those that the choice allows; or
/// null.
const Account* furthest_account(const Ledger& ledger, const Problem& problem,
                                const EngineChoice& choice = EngineChoice("auto"));

/// A report that says only what is counted, and by which plan.
Report bare_report(const Problem& problem, const Engine& engine);

/// How many shards the latest sharded run had, or 0.
int latest_shards(const Account& account);

/// The report of one account, with a count if it is complete. Throws CheckFailed if the complete
/// accounts of its problem differ from each other or from the published term.
Report summarise(const Ledger& ledger, const Account& account);

/// What `merge` returns: the report of the furthest account of each problem.
std::vector<Report> reports_of(const Ledger& ledger, const Options& options);

}  // namespace nqueens::checkpoint

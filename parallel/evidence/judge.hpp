// Gives the totals that the evidence proves, or says why there are none. It does no I/O.
#pragma once

#include <optional>

#include "parallel/evidence/evidence.hpp"
#include "parallel/evidence/prefixes.hpp"
#include "parallel/run/acceptance.hpp"

namespace nqueens::checkpoint {

/// Returns the problem's total, or nothing if no plan is complete. Throws Disputed if a piece has
/// two values, and WrongTotal if `accept_total` refuses the sums of the complete plans.
std::optional<Count> judge(const Evidence& evidence, const Problem& problem,
                           const Resources& resources, Rigour rigour = Rigour::kQuick);

/// Returns the total of a count by prefixes, in the same way. Its sum must also agree with any
/// count of the whole problem.
std::optional<Count> judge(const Evidence& evidence, const PrefixRow& row,
                           const Resources& resources, Rigour rigour = Rigour::kQuick);

/// Judges every problem and every count by prefixes. Returns a report of each problem.
std::vector<Report> judge_all(const Evidence& evidence, const Resources& resources);

}  // namespace nqueens::checkpoint

// The tables of a report that say who computed what, and what has been audited.
#pragma once

#include <span>
#include <string>

#include "parallel/evidence/account.hpp"

namespace nqueens::app {

using Accounts = std::span<const checkpoint::Account* const>;

inline constexpr std::string_view kNotDone = "not done", kUnknown = "not recorded";

/// Quotes a user's text for a cell of a Markdown table, so that it cannot be taken for markup.
std::string as_code(std::string_view raw);

/// Rows of the first table: the builds, the dates and the cost.
std::string the_runs(Accounts accounts);

/// Whole tables.
std::string the_plans(Accounts accounts);
std::string the_hosts(Accounts accounts);
std::string the_audits(Accounts accounts);

/// A paragraph for each file whose work no longer counts.
std::string the_discards(Accounts accounts);

}  // namespace nqueens::app

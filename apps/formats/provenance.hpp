// The parts of a report that say who computed what, and what has been audited.
#pragma once

#include <string>

#include "parallel/api/dossier.hpp"

namespace nqueens::app {

inline constexpr std::string_view kNotDone = "not done", kUnknown = "not recorded";

/// Quotes a user's text for a cell of a Markdown table, so that it cannot be taken for markup.
std::string as_code(std::string_view raw);

/// Returns a row of a Markdown table.
std::string table_row(const std::vector<std::string>& cells);

/// Returns the first two lines of a Markdown table.
std::string table_head(const std::vector<std::string>& names);

/// Returns rows for the first table: the builds, the hardware, the dates and the cost.
std::string the_runs(const Dossier& dossier);

/// Each of these returns a whole table.
std::string the_plans(const Dossier& dossier);
std::string the_hosts(const Dossier& dossier);
std::string the_audits(const Dossier& dossier);

/// Returns a paragraph for each GPU and each file whose work no longer counts.
std::string the_losses(const Dossier& dossier);

}  // namespace nqueens::app

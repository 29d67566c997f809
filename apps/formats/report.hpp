// A page of Markdown about one count, for a referee.
#pragma once

#include <optional>
#include <string>

#include "parallel/api/dossier.hpp"
#include "parallel/api/sampled_count.hpp"

namespace nqueens::app {

/// Returns the page. `sha256` is the hash of the record, or empty if no record can be made.
std::string report_page(const Dossier& dossier, const std::string& sha256,
                        const std::optional<SampledCount>& sampled);

/// Whether the sample rules the count out.
bool contradicts(const SampledCount& sampled, Count count);

}  // namespace nqueens::app

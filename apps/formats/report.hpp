// A page of Markdown about one count, for a referee. It claims only what the files show.
#pragma once

#include <optional>
#include <string>

#include "parallel/api/sampled_count.hpp"
#include "parallel/evidence/evidence.hpp"

namespace nqueens::app {

/// `sha256` is that of the record.
std::string report_page(const checkpoint::Evidence& evidence, const checkpoint::Account& account,
                        const std::string& sha256, const std::optional<SampledCount>& sampled);

/// Whether the sample rules the count out.
bool contradicts(const SampledCount& sampled, Count count);

}  // namespace nqueens::app

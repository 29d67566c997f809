// A page of Markdown about one count, for a referee. It claims only what the files show.
#pragma once

#include <optional>
#include <string>

#include "parallel/api/sampled_count.hpp"
#include "parallel/evidence/prefixes.hpp"

namespace nqueens::app {

/// What one page is about: a problem that has been counted whole, or by prefixes.
struct Subject {
  Problem problem;
  std::optional<Count> total;
  std::vector<const checkpoint::Account*> accounts;  ///< the furthest comes first
  std::optional<checkpoint::PrefixRow> row{};
};

std::vector<Subject> subjects_of(const checkpoint::Evidence& evidence);

/// The evidence must have passed `check_all`. `sha256` is that of the record.
std::string report_page(const checkpoint::Evidence& evidence, const Subject& subject,
                        const std::string& sha256, const std::optional<SampledCount>& sampled,
                        const Resources& resources);

/// Whether the sample rules the count out.
bool contradicts(const SampledCount& sampled, Count count);

}  // namespace nqueens::app

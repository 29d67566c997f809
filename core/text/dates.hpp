// Dates in UTC, written as in 2026-01-31T09:30:00Z.
#pragma once

#include <ctime>
#include <optional>
#include <string>

namespace nqueens {

std::string utc_text(std::time_t time);
std::optional<std::time_t> parse_utc(const std::string& text);

}  // namespace nqueens

// Solutions as one SVG picture.
#pragma once

#include <nqueens/nqueens.hpp>

#include <cstdint>
#include <string>

namespace nqueens::app {

inline constexpr std::uint64_t kUsualPictured = 100, kMostPictured = 10'000;

/// Draws the first `limit` solutions side by side. If there is none, it draws the board alone.
std::string picture_of_solutions(int n, const Options& options, std::uint64_t limit);

}  // namespace nqueens::app

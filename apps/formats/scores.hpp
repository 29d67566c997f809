// What `bench` prints, and what it concludes from a sweep.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "parallel/api/score.hpp"

namespace nqueens::app {

/// Returns the numbers of threads to try: the powers of two, one for each physical core, and all.
std::vector<int> sweep_steps(int threads, int cores);

std::string score_as_json(const Score& score, std::optional<double> efficiency);
std::string score_as_text(const Score& score);

std::string sweep_heading(int n);
std::string sweep_row(const Score& score, double efficiency);

/// Says in a sentence or two whether more threads still pay. The scores must be by rising threads.
std::string sweep_verdict(std::span<const Score> scores, int cores);

/// Returns the score of the fewest threads that come within noise of the best.
const Score& best_of(std::span<const Score> scores);

}  // namespace nqueens::app

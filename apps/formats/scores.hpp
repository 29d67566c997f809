// What `bench` prints, and what it concludes from a sweep.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "parallel/api/score.hpp"

namespace nqueens::app {

/// One, the powers of two, one for each physical core, and all.
std::vector<int> sweep_steps(int threads, int cores);

std::string score_as_json(int n, Simd simd, const Score& score, std::optional<double> efficiency);
std::string score_as_text(int n, Simd simd, const Score& score);

std::string sweep_heading(int n);
std::string sweep_row(const Score& score, double efficiency);

/// Whether more threads still pay, in a sentence or two. The scores are by rising threads.
std::string sweep_verdict(std::span<const Score> scores, int cores);

/// The fewest threads that come within noise of the best score.
const Score& best_of(std::span<const Score> scores);

}  // namespace nqueens::app

// Estimates for a program: of a command as a whole, on each model of GPU.
#pragma once

#include <nqueens/nqueens.hpp>

#include <vector>

namespace nqueens {

struct EstimateRequest {
  double seconds;  ///< for all the sampling
  std::optional<int> by_prefix{};

  /// If set, it is the estimate of the plan that would confirm a default count.
  bool confirm = false;
};

/// Returns an estimate for the CPU, or one for each model of GPU. A stop request ends it with what
/// it has, once that is two samples.
std::vector<Estimate> estimate_each_model(int n, const EstimateRequest& wanted,
                                          const Options& options);

}  // namespace nqueens

// Shares a run's memory among the threads that will really run.
#pragma once

#include <cstddef>

#include "core/plan/plan.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens {

struct Budget {
  int threads;
  std::size_t bytes_each;
  std::vector<GpuShare> gpus{};  ///< one for each thread, if they feed GPUs
};

struct Needs {
  Footprint each;
  std::size_t shared = 0;
  std::size_t most_threads = SIZE_MAX;  ///< how many the work can keep busy
  Footprint on_gpu{};                   ///< for each thread, if the work is for GPUs
};

/// Returns what the counters of a plan need, on the CPU or on the GPUs of the resources.
Needs needs_of(const Resources& resources, const Plan& plan, std::size_t most_threads = SIZE_MAX);

/// What the evidence takes for each receipt that has been read.
inline constexpr std::size_t kBytesPerReceipt = 112;

/// How many threads of the least size fit under the cap; at least 1.
std::size_t threads_within_cap(const Resources& resources, const Needs& needs);

/// These say how many threads run, and how much memory each gets. If the cap is too small they
/// throw std::invalid_argument, which names the least that would do.
Budget budget_for(const Resources& resources, int n, const Needs& needs);
Budget budget_for(const Resources& resources, const Plan& plan, bool with_receipts);

}  // namespace nqueens

// Shares a run's memory among the threads that will really run.
#pragma once

#include <cstddef>

#include "parallel/run/request.hpp"

namespace nqueens {

struct Budget {
  int threads;
  std::size_t bytes_each;
};

struct Needs {
  Footprint each;
  std::size_t shared = 0;
  std::size_t most_threads = SIZE_MAX;  ///< that the work can keep busy
};

/// Throws std::invalid_argument, naming the least that would do, if the cap is too small.
Budget budget_for(const Request& request, const Needs& needs);
Budget budget_for(const Request& request, const Plan& plan, bool with_ledger);

}  // namespace nqueens

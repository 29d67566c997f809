// Registers benchmarks that use real time, check every answer and report work counters.
#pragma once

#include <nqueens/nqueens.hpp>

#include <functional>
#include <string>
#include <vector>

#include "core/plan/plan.hpp"

namespace nqueens::bench {

struct Outcome {
  Count answer;
  Work work{};
};

using Iteration = std::function<Outcome()>;

struct Prepared {
  Iteration iteration;
  Count expected;
};

/// `prepare` is not timed, and runs only if the benchmark is chosen.
void add(const std::string& name, const std::function<Prepared()>& prepare);

/// Whether any benchmark so far gave a wrong answer.
bool any_wrong();

/// Whole counts and listings, by size, instruction set and thread count.
void add_jobs(int largest, const std::vector<int>& threads);

/// Fixed pieces of record-sized counts.
void add_pieces();

/// A standard unit with lists of each fixed size, and of the size that the kernel chooses.
void add_list_sizes();

/// The kernels alone, on each instruction set.
void add_kernels();

}  // namespace nqueens::bench

// A count with its work counters. For one instruction set, and while memory is ample, they are
// the same on every run and for any number of threads.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/api/tally.hpp"

namespace nqueens {

struct CountWithWork {
  Count count;
  Work work;
};

inline CountWithWork count_with_work(const Engine& engine, int n, Options options) {
  options.engine = engine.versioned_name();
  Work work;
  const Executor execute = [&](const Job& job, Dispatcher& dispatcher) {
    work = run_pieces(job, dispatcher);
  };
  const Count count = tally_with(execute, Request(n, options), {}).count.value();
  return {count, work};
}

}  // namespace nqueens

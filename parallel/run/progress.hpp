// Turns work done into a fraction and a time left.
#pragma once

#include <nqueens/nqueens.hpp>

#include <algorithm>

namespace nqueens {

/// `earlier` was done before this run, and so says nothing about its speed.
inline Progress progress_of(double earlier, double done, double total, double seconds) {
  Progress progress{.fraction = total > 0 ? std::min(1.0, (earlier + done) / total) : 0};
  if (done > 0) progress.seconds_left = std::max(0.0, total - earlier - done) * seconds / done;
  return progress;
}

}  // namespace nqueens

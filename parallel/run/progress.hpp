// Turns work done into a fraction and a time left.
#pragma once

#include <nqueens/nqueens.hpp>

#include <algorithm>

namespace nqueens {

struct Headway {
  double done = 0, total = 1;
  double earlier = 0;  ///< was done before this run, and so says nothing about its speed

  [[nodiscard]] Progress after(double seconds) const {
    Progress progress{.fraction = total > 0 ? std::min(1.0, (earlier + done) / total) : 0};
    if (done > 0) progress.seconds_left = std::max(0.0, total - earlier - done) * seconds / done;
    return progress;
  }
};

}  // namespace nqueens

// Chooses how many base placements to take at a time, from how much the earlier parts grew.
#pragma once

#include <hwy/base.h>

#include <algorithm>
#include <cstddef>

namespace nqueens::colour {

/// A part is a whole number of groups, unless it is the last.
template <std::size_t Group>
class Parts {
 public:
  /// How many of the `left` bases make lists of about `wanted` placements at the widest depth.
  [[nodiscard]] std::size_t next(std::size_t left, std::size_t wanted) const {
    const std::size_t most = std::max(Group, wanted * bases_ / widest_);
    return std::min(left, hwy::RoundUpTo(left / hwy::DivCeil(left, most), Group));
  }
  void add(std::size_t bases, std::size_t widest) {
    bases_ += bases;
    widest_ += widest;
  }

  /// Forgets the totals but keeps their ratio, so that the next part measured counts for more.
  void fade() {
    widest_ = std::max<std::size_t>(widest_ / bases_, 1);
    bases_ = 1;
  }

 private:
  std::size_t bases_ = 1, widest_ = 256;  // a first guess, near the growth at N=28
};

}  // namespace nqueens::colour

// The standard work: a few fixed units of a very large count, by which `nqueens bench` scores a
// machine.
#pragma once

#include <memory>
#include <vector>

#include "core/plan/plan.hpp"

namespace nqueens {

/// Any change to the units or to their standard times needs a new version.
inline constexpr int kScoreVersion = 2;

struct StandardWork {
  struct Known {
    Count value;     ///< as the plain enumeration gives it
    double seconds;  ///< on the standard core, which docs/performance.md describes
  };

  std::shared_ptr<const Plan> plan;  ///< it has just these units, so it adds up to no total
  std::vector<Known> units;
  double count_seconds;  ///< of the whole count on the standard core
};

}  // namespace nqueens

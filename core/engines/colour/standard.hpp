// The standard work: fixed units of a very large count, by which `nqueens bench` scores a machine.
//
// They were drawn from the units of the ring plan, in proportion to a model of their time. From
// N=24 each is thinned to a few of its bases, so that a round is short. They are named by their
// black lines, and not by their numbers in the plan.
#pragma once

#include <cstdint>
#include <span>

#include "core/engines/colour/ring.hpp"

namespace nqueens::colour {

/// Any change to the units or to their standard times needs a new version.
inline constexpr int kScoreVersion = 2;

struct StandardUnit {
  OddSet black_evens;
  Mask black_core;
  unsigned stride;
  std::uint64_t value;  ///< as the plain enumeration gives it
  double seconds;       ///< on the standard core, which docs/performance.md describes

  [[nodiscard]] RingUnit in(const RingPlan& plan) const;
};

struct StandardWork {
  int n;
  double count_seconds;  ///< of the whole count on the standard core
  std::span<const StandardUnit> units;
};

/// By rising size.
std::span<const StandardWork> standard_works();

}  // namespace nqueens::colour

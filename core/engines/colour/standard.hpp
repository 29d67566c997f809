// The standard work: fixed units of a record count, by which `nqueens bench` scores a machine.
//
// They were drawn from the units of a whole count, by how evenly each divides the queens and rows
// between the colours. At N=30 only units of a few seconds were taken, so that a round is short.
// They are named by their black lines, and not by their numbers in any plan.
#pragma once

#include <cstdint>
#include <span>

#include "core/engines/colour/unit.hpp"

namespace nqueens::colour {

/// Any change to the units or to their standard times needs a new version.
inline constexpr int kScoreVersion = 1;

struct StandardUnit {
  Mask black_rows, black_columns;
  std::uint64_t value;  ///< as the plain enumeration gives it
  double seconds;       ///< on the standard core, which docs/performance.md describes
};

struct StandardWork {
  int n;
  int tile_rows;
  double count_seconds;  ///< of the whole count on the standard core
  std::span<const StandardUnit> units;

  /// With its twin, and weighed by the empty board's symmetries.
  [[nodiscard]] Unit unit(std::size_t index) const;
};

/// By rising size.
std::span<const StandardWork> standard_works();

}  // namespace nqueens::colour

// The table of engines that count by a plan.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "core/plan.hpp"

namespace nqueens {

/// One version of an engine's plan. Old versions stay, since their checkpoints must still finish.
struct PlannedEngine {
  std::string_view name;
  int plan_version;
  int fastest_from;  ///< the size from which it beats the engines before it in the table
  std::unique_ptr<Plan> (*make_plan)(int n);

  /// Checks the code that size n runs, and that small boards do not reach.
  bool (*is_sound)(Simd simd, int n);
};

/// The versions of one engine come oldest first.
using Engines = std::span<const PlannedEngine>;
Engines planned_engines();

/// Its latest version; null if there is none of that name.
const PlannedEngine* find_engine(std::string_view name, Engines engines = planned_engines());
const PlannedEngine* find_plan(std::string_view name, int version,
                               Engines engines = planned_engines());

const PlannedEngine& fastest_engine(int n, Engines engines = planned_engines());

/// Before a run of size n that is not over in an instant, these compare the kernel that it will use
/// with plain code. They take milliseconds, and throw CheckFailed.
void check_counting(const PlannedEngine& engine, Simd simd, int n);
void check_listing(Simd simd, int n);

}  // namespace nqueens

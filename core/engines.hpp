// The table of engines that count by a plan.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "core/plan.hpp"

namespace nqueens {

struct PlannedEngine {
  std::string_view name;
  int plan_version;
  int fastest_from;  ///< the size from which it beats the engines before it in the table
  std::unique_ptr<Plan> (*make_plan)(int n);

  /// A plan for the size `small` that runs the kernels which the plan for n does.
  std::unique_ptr<Plan> (*make_miniature)(int small, int n);
};

std::span<const PlannedEngine> planned_engines();

/// Null if there is none of that name.
const PlannedEngine* find_engine(std::string_view name);

const PlannedEngine& fastest_engine(int n);

/// Before a run of size n that is not over in an instant, these compare the kernel that it will use
/// with the reference on small boards. They take milliseconds, and throw CheckFailed.
void check_counting(const PlannedEngine& engine, Simd simd, int n);
void check_listing(Simd simd, int n);

}  // namespace nqueens

// The table of engines. What an engine can do is in its row: no other code tests its name.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "core/board/problem.hpp"
#include "core/plan/plan.hpp"
#include "core/plan/search.hpp"

namespace nqueens {

/// One version of an engine's plan. Old versions stay, since their checkpoints must still finish.
struct Engine {
  static constexpr int kNever = kLargestBoard + 1;

  std::string_view name;
  int plan_version = 0;

  /// Null for the reference, which searches serially and can do anything that needs no plan.
  std::unique_ptr<Plan> (*make_plan)(const Problem&) = nullptr;

  /// Null if it only counts, and cannot list solutions.
  std::unique_ptr<BoardSearch> (*make_search)(Simd) = nullptr;

  /// The size from which it counts the empty board faster than the engines before it.
  int fastest_from = kNever;

  /// Rough seconds on one core, the same on every machine. Null if it takes only the empty board.
  double (*forecast)(const Problem&) = nullptr;

  /// Checks the code that size n runs, and that small boards do not reach.
  bool (*is_sound)(Simd simd, int n) = nullptr;

  [[nodiscard]] bool is_planned() const { return make_plan != nullptr; }
  [[nodiscard]] bool lists() const { return !is_planned() || make_search != nullptr; }
  [[nodiscard]] bool takes(const Problem& problem) const {
    return !is_planned() || forecast != nullptr || problem.is_whole();
  }
};

/// The versions of one engine come oldest first.
using Engines = std::span<const Engine>;
Engines all_engines();
Engines planned_engines();

/// Its latest version; null if there is none of that name.
const Engine* find_engine(std::string_view name, Engines engines = all_engines());
const Engine* find_plan(std::string_view name, int version, Engines engines = all_engines());

/// Of those that have a plan; and if `listing`, can list.
const Engine& fastest_engine(const Problem& problem, bool listing = false,
                             Engines engines = all_engines());

/// Before a run of size n that is not over in an instant, these compare the kernel that it will use
/// with plain code. They take milliseconds, or up to half a second from N=29, and throw
/// CheckFailed.
void check_counting(const Engine& engine, Simd simd, int n);
void check_listing(const Engine& engine, Simd simd, int n);

}  // namespace nqueens

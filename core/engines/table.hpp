// The table of engines. What an engine can do is in its row: no other code tests its name.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/board/problem.hpp"
#include "core/plan/plan.hpp"
#include "core/plan/search.hpp"
#include "core/plan/standard_work.hpp"

namespace nqueens {

enum Ability : unsigned {
  kAnything = 0,
  kPlan = 1,      ///< it has a plan, and so threads, vectors, checkpoints and estimates
  kList = 2,      ///< it can list solutions
  kAnyBoard = 4,  ///< it takes boards other than the empty one
  kGpu = 8,       ///< its plans can count on GPUs
};

/// One version of an engine's plan. Old versions stay, since their checkpoints must still finish.
struct Engine {
  static constexpr int kNever = kLargestBoard + 1;

  std::string_view name{};
  std::string_view other_spelling{};
  int plan_version = 0;
  unsigned abilities = 0;

  /// How it counts, in a few sentences for a referee.
  std::string_view method{};

  // An engine with no plan searches serially, and needs none of what follows.

  std::unique_ptr<Plan> (*make_plan)(const Problem&) = nullptr;
  std::unique_ptr<BoardSearch> (*make_search)(Simd) = nullptr;  ///< for kList

  /// The size from which it counts the empty board faster than the engines before it.
  int fastest_from = kNever;

  /// If set, a new count takes this version only for these problems, and an older one for the rest.
  bool (*suits)(const Problem&) = nullptr;

  /// Versions of one family have some of their weights or units in common, so they do not check
  /// each other.
  int family = 1;

  /// If set, it returns the earliest version that has exactly these pieces for the problem.
  int (*same_as)(const Problem&) = nullptr;

  /// Rough seconds on one core, the same on every machine.
  double (*forecast)(const Problem&) = nullptr;

  /// Checks the code that size n runs, and that small boards do not reach.
  bool (*is_sound)(Simd simd, int n) = nullptr;

  [[nodiscard]] constexpr bool can(unsigned wanted) const { return (abilities & wanted) == wanted; }
  [[nodiscard]] bool takes(const Problem& problem) const {
    return can(kAnyBoard) || problem.is_whole();
  }

  /// Returns a name such as "colour@2".
  [[nodiscard]] std::string versioned_name() const {
    return std::string(name) + "@" + std::to_string(plan_version);
  }
};

/// The versions of one engine come oldest first.
using Engines = std::span<const Engine>;
Engines all_engines();
Engines planned_engines();

/// The engine of the main job: the two-row search.
const Engine& main_engine();

/// Returns the names of the engines that have all these abilities, with no name twice.
std::vector<std::string_view> engine_names(unsigned abilities, Engines engines = all_engines());

/// Returns the named engine's latest version that suits every problem. Returns null if no engine
/// has that name.
const Engine* find_engine(std::string_view name, Engines engines = all_engines());
const Engine* find_plan(std::string_view name, int version, Engines engines = all_engines());

/// The version of an engine that a new count of the problem takes.
const Engine& best_version(const Engine& engine, const Problem& problem,
                           Engines engines = all_engines());

/// Returns the fastest engine that has a plan for the problem. With `listing`, it must also be able
/// to list solutions.
const Engine& fastest_engine(const Problem& problem, bool listing = false,
                             Engines engines = all_engines());

/// The earliest version of the engine that has exactly the same pieces for the problem.
const Engine& earliest_alike(const Engine& engine, const Problem& problem,
                             Engines engines = all_engines());

/// Whether two plans share no rule for weights and no division into units.
bool are_independent(const Engine& one, const Engine& other);

/// Returns the fastest of the plans that take the problem and pass `is_allowed`, or null if none
/// does.
const Engine* fastest_allowed(const Problem& problem,
                              const std::function<bool(const Engine&)>& is_allowed,
                              Engines engines = all_engines());

/// These give the sizes that `bench` can score, in rising order, and the work of one of them.
std::vector<int> standard_sizes();
StandardWork standard_work(int n);

/// Before a run of size n that is not over in an instant, these compare the kernel that it will use
/// with plain code. They take milliseconds, or up to half a second from N=29, and throw
/// CheckFailed.
void check_counting(const Engine& engine, Simd simd, int n);
void check_listing(const Engine& engine, Simd simd, int n);

}  // namespace nqueens

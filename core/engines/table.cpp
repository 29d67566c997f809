#include "core/engines/table.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <vector>

#include "core/engines/colour/check.hpp"
#include "core/engines/dfs/check.hpp"
#include "core/engines/dfs/plan.hpp"
#include "core/engines/dfs/scalar.hpp"
#include "core/engines/dfs/search.hpp"
#include "core/engines/fewest/plan.hpp"
#include "core/engines/fewest/search.hpp"
#include "core/engines/join/check.hpp"
#include "core/engines/join/plan.hpp"
#include "core/engines/reference/backtrack.hpp"
#include "core/plan/branch_plan.hpp"

namespace nqueens {
namespace {

std::unique_ptr<BoardSearch> dfs_search(Simd simd) { return std::make_unique<dfs::Search>(simd); }

std::unique_ptr<Plan> dfs_plan(const Problem& problem) {
  if (problem.is_whole()) return std::make_unique<dfs::SubtaskPlan>(problem.size());
  return std::make_unique<BranchPlan>(
      problem, BranchPlan::Method{first_row, dfs_search, dfs::count_scalar, 28});
}

std::unique_ptr<Plan> join_plan(const Problem& problem) {
  return std::make_unique<join::SplitPlan>(problem.size());
}

template <int Version>
std::unique_ptr<Plan> colour_plan(const Problem& problem) {
  return std::make_unique<colour::ColourPlan>(problem, Version);
}

bool has_ring(const Problem& problem) {
  return problem.is_whole() && problem.size() % 2 == 0 && problem.size() > 0;
}

std::unique_ptr<Plan> ring_plan(const Problem& problem) {
  if (!has_ring(problem)) return colour_plan<2>(problem);
  return std::make_unique<colour::RingPlan>(problem.size());
}

// Below N=20 its tables are too small to repay their sharing, and at N=32 it can share none.
bool ring_is_faster(const Problem& problem) {
  return has_ring(problem) && problem.size() >= 20 && problem.size() < kLargestBoard;
}

std::unique_ptr<Plan> fewest_plan(const Problem& problem) {
  return std::make_unique<BranchPlan>(
      problem,
      BranchPlan::Method{fewest::branch_of_plan_1, fewest::make_search, fewest::count_plainly, 12});
}

// The times for a board of each tree were fitted on Ice Lake, to random boards of N=16 to 28. The
// millisecond keeps tiny counts on dfs.
double dfs_forecast(const Problem& problem) {
  // Its kernel looks only four rows ahead, and so prunes less than this tree as boards grow.
  const int beyond = std::max(0, problem.size() - 18);
  return 1e-10 * (8 + beyond * beyond) * estimate_tree(problem.board(), first_row).boards;
}
double fewest_forecast(const Problem& problem) {
  return 1e-3 + 2.5e-8 * estimate_tree(problem.board(), tightest_line).boards;
}

bool fewest_is_sound(Simd simd, int n) {
  const Board board = nearly_full_board(n);
  return fewest::make_search(simd)->count(board) == dfs::count_scalar(board);
}

constexpr std::array kEngines{Engine{.name = "dfs",
                                     .plan_version = 1,
                                     .abilities = kPlan | kList | kAnyBoard,
                                     .make_plan = dfs_plan,
                                     .make_search = dfs_search,
                                     .fastest_from = 0,
                                     .forecast = dfs_forecast,
                                     .is_sound = dfs::is_sound},
                              Engine{.name = "join",
                                     .plan_version = 1,
                                     .abilities = kPlan,
                                     .make_plan = join_plan,
                                     .fastest_from = 12,
                                     .is_sound = join::is_sound},
                              Engine{.name = "colour",
                                     .other_spelling = "color",
                                     .plan_version = 1,
                                     .abilities = kPlan | kAnyBoard | kGpu,
                                     .make_plan = colour_plan<1>,
                                     .forecast = colour::forecast,
                                     .is_sound = colour::is_sound},
                              Engine{.name = "colour",
                                     .other_spelling = "color",
                                     .plan_version = 2,
                                     .abilities = kPlan | kAnyBoard | kGpu,
                                     .make_plan = colour_plan<2>,
                                     .fastest_from = 19,
                                     .forecast = colour::forecast,
                                     .is_sound = colour::is_sound},
                              Engine{.name = "colour",
                                     .other_spelling = "color",
                                     .plan_version = 3,
                                     .abilities = kPlan | kAnyBoard | kGpu,
                                     .make_plan = ring_plan,
                                     .fastest_from = 19,
                                     .suits = ring_is_faster,
                                     .forecast = colour::forecast,
                                     .is_sound = colour::is_ring_sound},
                              Engine{.name = "fewest",
                                     .plan_version = 1,
                                     .abilities = kPlan | kList | kAnyBoard,
                                     .make_plan = fewest_plan,
                                     .make_search = fewest::make_search,
                                     .forecast = fewest_forecast,
                                     .is_sound = fewest_is_sound},
                              Engine{.name = "reference", .abilities = kList | kAnyBoard}};

static_assert(std::ranges::all_of(kEngines, [](const Engine& engine) {
  return engine.can(kPlan) == (engine.make_plan != nullptr) &&
         engine.can(kPlan | kList) == (engine.make_search != nullptr) &&
         engine.can(kPlan | kAnyBoard) == (engine.forecast != nullptr);
}));

constexpr int kCheckedFrom = 15;

[[noreturn]] void fail_check(std::string_view engine, Simd simd, int n) {
  throw CheckFailed("self-check failed: " + std::string(engine) + " on " +
                    std::string(name_of(simd)) +
                    " disagrees with plain code at N=" + std::to_string(n));
}

}  // namespace

Engines all_engines() { return kEngines; }
Engines planned_engines() { return all_engines().first(kEngines.size() - 1); }

const Engine& main_engine() { return kEngines.front(); }

std::vector<std::string_view> engine_names(unsigned abilities, Engines engines) {
  std::vector<std::string_view> names;
  for (const Engine& engine : engines) {
    if (&engine == find_engine(engine.name, engines) && engine.can(abilities))
      names.push_back(engine.name);
  }
  return names;
}

const Engine* find_engine(std::string_view name, Engines engines) {
  const auto found = std::find_if(engines.rbegin(), engines.rend(), [&](const Engine& engine) {
    return !name.empty() && engine.suits == nullptr &&
           (engine.name == name || engine.other_spelling == name);
  });
  return found == engines.rend() ? nullptr : &*found;
}

const Engine* find_plan(std::string_view name, int version, Engines engines) {
  const auto found = std::ranges::find_if(engines, [&](const Engine& engine) {
    return engine.can(kPlan) && engine.name == name && engine.plan_version == version;
  });
  return found == engines.end() ? nullptr : &*found;
}

const Engine& best_version(const Engine& engine, const Problem& problem, Engines engines) {
  return *std::find_if(engines.rbegin(), engines.rend(), [&](const Engine& version) {
    return version.name == engine.name && (version.suits == nullptr || version.suits(problem));
  });
}

const Engine& fastest_engine(const Problem& problem, bool listing, Engines engines) {
  const Engine* fastest = &engines.front();
  if (problem.size() <= kLargestTinyBoard) return *fastest;  // a forecast would take longer
  double least = std::numeric_limits<double>::infinity();
  for (const Engine& engine : engines) {
    if (!engine.can(listing ? kPlan | kList : kPlan) || !engine.takes(problem) ||
        &engine != &best_version(engine, problem, engines))
      continue;
    if (problem.is_whole()) {
      if (problem.size() >= engine.fastest_from) fastest = &engine;
    } else if (const double seconds = engine.forecast(problem); seconds <= least) {
      least = seconds;
      fastest = &engine;
    }
  }
  return *fastest;
}

void check_counting(const Engine& engine, Simd simd, int n) {
  if (n < kCheckedFrom) return;
  const int small = 10 - n % 2;
  const auto plan = engine.make_plan(small);
  const auto counter = plan->counter(simd, plan->footprint().least);
  Count sum;
  for (UnitId unit = 0; unit < plan->units(); ++unit) sum += counter->count(unit, {});
  if (sum != plan->divisor() * reference::count(small)) fail_check(engine.name, simd, small);
  if (!engine.is_sound(simd, n)) fail_check(engine.name, simd, n);
}

void check_listing(const Engine& engine, Simd simd, int n) {
  if (n < kCheckedFrom) return;
  constexpr int kSmall = 9;
  std::vector<Placement> expected, found;
  reference::for_each_placement(kSmall, kSmall,
                                [&](const Placement& queens) { expected.push_back(queens); });
  const auto search = engine.make_search(simd);
  search->list(Board(kSmall), [&](const Placement& queens) { found.push_back(queens); });
  if (found != expected || search->count(Board(kSmall)) != expected.size())
    fail_check(engine.name, simd, kSmall);
}

}  // namespace nqueens

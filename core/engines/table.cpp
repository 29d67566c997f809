#include "core/engines/table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "core/engines/colour/check.hpp"
#include "core/engines/colour/odd_plan.hpp"
#include "core/engines/colour/standard.hpp"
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

// The ring exists for just the problems that have twins.
bool has_ring(const Problem& problem) { return colour::has_twins(problem); }

template <int Version>
int version_unless_twinless(const Problem& problem) {
  return colour::has_twins(problem) ? Version : 1;
}

std::unique_ptr<Plan> odd_plan(const Problem& problem) {
  return std::make_unique<colour::OddPlan>(problem);
}

bool suits_no_first_count(const Problem& /*problem*/) { return false; }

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
// Fitted to counts of N=18 to 20.
double join_forecast(const Problem& problem) { return std::pow(6, problem.size() - 18); }

double fewest_forecast(const Problem& problem) {
  return 1e-3 + 2.5e-8 * estimate_tree(problem.board(), tightest_line).boards;
}

bool fewest_is_sound(Simd simd, int n) {
  const Board board = nearly_full_board(n);
  return fewest::make_search(simd)->count(board) == dfs::count_scalar(board);
}

constexpr std::string_view kDfsMethod =
    "A depth-first search places one queen in each row, and keeps the attacked squares as bit "
    "masks. On the empty board it searches only some images of each solution, and weights them.";
constexpr std::string_view kJoinMethod =
    "The placements of the top half and of the bottom half are listed apart. A solution is a pair "
    "of them that shares no column and no diagonal. Only some images of each solution are counted, "
    "and they are weighted.";
constexpr std::string_view kColourMethod =
    "Queens on black squares never attack queens on white squares along a diagonal. So once each "
    "row and column has been given a colour, the number of solutions is the number of black "
    "placements times the number of white ones. The total is the sum of those products over all "
    "colourings. Of the colourings that a symmetry of the board exchanges, only one is counted, "
    "and it is weighted.";
constexpr std::string_view kFewestMethod =
    "A depth-first search always places its next queen in the row or column that has the fewest "
    "squares left. It visits every solution.";

/// Fills in what all the versions of the colour engine have in common.
constexpr Engine colour_version(Engine engine) {
  engine.name = "colour";
  engine.other_spelling = "color";
  engine.abilities = kPlan | kAnyBoard | kGpu;
  engine.method = kColourMethod;
  engine.forecast = colour::forecast;
  return engine;
}

constexpr std::array kEngines{
    Engine{.name = "dfs",
           .plan_version = 1,
           .abilities = kPlan | kList | kAnyBoard,
           .method = kDfsMethod,
           .make_plan = dfs_plan,
           .make_search = dfs_search,
           .fastest_from = 0,
           .forecast = dfs_forecast,
           .is_sound = dfs::is_sound},
    Engine{.name = "join",
           .plan_version = 1,
           .abilities = kPlan,
           .method = kJoinMethod,
           .make_plan = join_plan,
           .fastest_from = 12,
           .forecast = join_forecast,
           .is_sound = join::is_sound},
    colour_version({.plan_version = 1, .make_plan = colour_plan<1>, .is_sound = colour::is_sound}),
    colour_version({.plan_version = 2,
                    .make_plan = colour_plan<2>,
                    .fastest_from = 19,
                    .same_as = version_unless_twinless<2>,
                    .is_sound = colour::is_sound}),
    colour_version({.plan_version = 3,
                    .make_plan = ring_plan,
                    .fastest_from = 19,
                    .suits = ring_is_faster,
                    .same_as = version_unless_twinless<3>,
                    .is_sound = colour::is_ring_sound}),
    colour_version({.plan_version = 4,
                    .make_plan = odd_plan,
                    .fastest_from = 19,
                    .suits = suits_no_first_count,
                    .family = 2,
                    .is_sound = colour::is_odd_plan_sound}),
    Engine{.name = "fewest",
           .plan_version = 1,
           .abilities = kPlan | kList | kAnyBoard,
           .method = kFewestMethod,
           .make_plan = fewest_plan,
           .make_search = fewest::make_search,
           .forecast = fewest_forecast,
           .is_sound = fewest_is_sound},
    Engine{.name = "reference", .abilities = kList | kAnyBoard}};

static_assert(std::ranges::all_of(kEngines, [](const Engine& engine) {
  return engine.can(kPlan) == (engine.make_plan != nullptr) &&
         engine.can(kPlan | kList) == (engine.make_search != nullptr) &&
         engine.can(kPlan) == (engine.forecast != nullptr);
}));

/// Orders the engines for a problem; the least is the fastest. On the empty board, first comes the
/// engine that is fastest at this size. Then come those that are fastest at larger sizes, and then
/// those for smaller ones.
std::pair<int, double> slowness(const Engine& engine, const Problem& problem, Engines engines) {
  if (!problem.is_whole()) return {0, engine.forecast(problem)};
  const int from = engine.fastest_from;
  if (from == Engine::kNever) return {3, 0};
  if (from > problem.size()) return {1, from};
  const bool is_overtaken = std::ranges::any_of(engines, [&](const Engine& other) {
    return from < other.fastest_from && other.fastest_from <= problem.size();
  });
  return {is_overtaken ? 2 : 0, -from};
}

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

const Engine* fastest_allowed(const Problem& problem,
                              const std::function<bool(const Engine&)>& is_allowed,
                              Engines engines) {
  const Engine* fastest = nullptr;
  std::pair<int, double> least;
  for (const Engine& engine : engines) {
    if (!engine.can(kPlan) || !engine.takes(problem) || !is_allowed(engine)) continue;
    const Engine& usual = best_version(engine, problem, engines);
    if (&engine != &usual && is_allowed(usual)) continue;
    const auto own = slowness(engine, problem, engines);
    if (fastest != nullptr && own > least) continue;
    fastest = &engine;
    least = own;
  }
  return fastest;
}

const Engine& fastest_engine(const Problem& problem, bool listing, Engines engines) {
  if (problem.size() <= kLargestTinyBoard) return engines.front();  // a forecast would take longer
  const auto is_able = [&](const Engine& engine) { return !listing || engine.can(kList); };
  return *fastest_allowed(problem, is_able, engines);
}

const Engine& earliest_alike(const Engine& engine, const Problem& problem, Engines engines) {
  if (engine.same_as == nullptr) return engine;
  return *find_plan(engine.name, engine.same_as(problem), engines);
}

bool are_independent(const Engine& one, const Engine& other) {
  return one.name != other.name || one.family != other.family;
}

std::vector<int> standard_sizes() { return colour::standard_sizes(); }
StandardWork standard_work(int n) { return colour::standard_work(n); }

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

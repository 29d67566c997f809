#include "core/engines.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/colour/check.hpp"
#include "core/dfs/check.hpp"
#include "core/dfs/plan.hpp"
#include "core/dfs/search.hpp"
#include "core/join/check.hpp"
#include "core/join/plan.hpp"
#include "core/reference/backtrack.hpp"

namespace nqueens {
namespace {

template <class SomePlan>
std::unique_ptr<Plan> make(int n) {
  return std::make_unique<SomePlan>(n);
}

constexpr std::array kEngines{
    PlannedEngine{"dfs", 1, 0, make<dfs::SubtaskPlan>, dfs::is_sound},
    PlannedEngine{"join", 1, 12, make<join::SplitPlan>, join::is_sound},
    PlannedEngine{"colour", 1, 19, make<colour::ColourPlan>, colour::is_sound}};

constexpr int kCheckedFrom = 15;

[[noreturn]] void fail_check(std::string_view engine, Simd simd, int n) {
  throw CheckFailed("self-check failed: " + std::string(engine) + " on " +
                    std::string(name_of(simd)) +
                    " disagrees with plain code at N=" + std::to_string(n));
}

}  // namespace

Engines planned_engines() { return kEngines; }

const PlannedEngine* find_engine(std::string_view name, Engines engines) {
  if (name == "color") name = "colour";
  const auto found = std::find_if(engines.rbegin(), engines.rend(),
                                  [&](const PlannedEngine& engine) { return engine.name == name; });
  return found == engines.rend() ? nullptr : &*found;
}

const PlannedEngine* find_plan(std::string_view name, int version, Engines engines) {
  const auto found = std::ranges::find_if(engines, [&](const PlannedEngine& engine) {
    return engine.name == name && engine.plan_version == version;
  });
  return found == engines.end() ? nullptr : &*found;
}

const PlannedEngine& fastest_engine(int n, Engines engines) {
  return *std::find_if(engines.rbegin(), engines.rend(),
                       [&](const PlannedEngine& engine) { return n >= engine.fastest_from; });
}

void check_counting(const PlannedEngine& engine, Simd simd, int n) {
  if (n < kCheckedFrom) return;
  const int small = 10 - n % 2;
  const auto plan = engine.make_plan(small);
  const auto counter = plan->counter(simd, plan->footprint().least);
  Count sum;
  for (UnitId unit = 0; unit < plan->units(); ++unit) sum += counter->count(unit, {});
  if (sum != plan->divisor() * reference::count(small)) fail_check(engine.name, simd, small);
  if (!engine.is_sound(simd, n)) fail_check(engine.name, simd, n);
}

void check_listing(Simd simd, int n) {
  if (n < kCheckedFrom) return;
  constexpr int kSmall = 9;
  std::vector<Placement> expected, found;
  reference::for_each_placement(kSmall, kSmall, {},
                                [&](const Placement& queens) { expected.push_back(queens); });
  dfs::Search search(simd);
  search.list(Board(kSmall), [&](const Placement& queens) { found.push_back(queens); });
  if (found != expected || search.count(Board(kSmall)) != expected.size()) {
    fail_check("dfs", simd, kSmall);
  }
}

}  // namespace nqueens

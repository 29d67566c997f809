#include "core/engines.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "core/dfs/plan.hpp"
#include "core/dfs/search.hpp"
#include "core/join/plan.hpp"
#include "core/reference/backtrack.hpp"

namespace nqueens {
namespace {

template <class SomePlan>
std::unique_ptr<Plan> make(int n) {
  return std::make_unique<SomePlan>(n);
}

std::unique_ptr<Plan> miniature_dfs(int small, int n) {
  return std::make_unique<dfs::SubtaskPlan>(small, dfs::SubtaskPlan::fastest_order(n));
}

std::unique_ptr<Plan> miniature_join(int small, int /*n*/) { return make<join::SplitPlan>(small); }

constexpr std::array kEngines{PlannedEngine{"dfs", 1, 0, make<dfs::SubtaskPlan>, miniature_dfs},
                              PlannedEngine{"join", 1, 12, make<join::SplitPlan>, miniature_join}};

constexpr int kCheckedFrom = 15;

[[noreturn]] void fail_check(std::string_view engine, Simd simd, int n) {
  throw CheckFailed("self-check failed: " + std::string(engine) + " on " +
                    std::string(name_of(simd)) +
                    " disagrees with the reference at N=" + std::to_string(n));
}

}  // namespace

std::span<const PlannedEngine> planned_engines() { return kEngines; }

const PlannedEngine* find_engine(std::string_view name) {
  const auto* const found = std::ranges::find(kEngines, name, &PlannedEngine::name);
  return found == kEngines.end() ? nullptr : found;
}

const PlannedEngine& fastest_engine(int n) {
  return *std::find_if(kEngines.rbegin(), kEngines.rend(),
                       [&](const PlannedEngine& engine) { return n >= engine.fastest_from; });
}

void check_counting(const PlannedEngine& engine, Simd simd, int n) {
  if (n < kCheckedFrom) return;
  const int small = 10 - n % 2;
  const auto plan = engine.make_miniature(small, n);
  const auto counter = plan->counter(simd, plan->footprint().least);
  Count sum;
  for (UnitId unit = 0; unit < plan->units(); ++unit) sum += counter->count(unit, {});
  if (sum != plan->divisor() * reference::count(small)) fail_check(engine.name, simd, small);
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

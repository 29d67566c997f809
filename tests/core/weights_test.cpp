// No whole count reaches the largest sizes, so their weights are checked on single solutions: the
// eight images of a solution must together weigh what its class holds.
#include <set>

#include "core/engines/colour/multiplier.hpp"
#include "core/engines/colour/odd_plan.hpp"
#include "core/engines/colour/plan.hpp"
#include "core/engines/dfs/plan.hpp"
#include "core/engines/join/plan.hpp"
#include "core/engines/join/recount.hpp"
#include "core/plan/branch_plan.hpp"
#include "tests/core/ring_numbers.hpp"
#include "tests/support.hpp"

namespace nqueens {
namespace {

bool holds(const Board& board, const Placement& queens) {
  for (int row = 0; row < board.size(); ++row) {
    if (!has(board.allowed(row), queens[row])) return false;
  }
  return board.size() > 0;
}

// Each of these narrows down the units that could hold a solution, and then asks the units.

unsigned weight_in(const dfs::SubtaskPlan& plan, const Placement& queens) {
  const UnitId each = plan.units() / plan.stems().size();
  unsigned sum = 0;
  for (UnitId first = 0; const auto& stem : plan.stems()) {
    const bool fits = stem.first == queens[0] && stem.second == queens[1] &&
                      queens[stem.right] == plan.size() - 1;
    for (UnitId id = first; fits && id < first + each; ++id) {
      if (const dfs::Unit unit = plan.unit(id); holds(unit.board, queens)) sum += unit.weight;
    }
    first += each;
  }
  return sum;
}

unsigned weight_in(const join::SplitPlan& plan, const Placement& queens) {
  const int half = plan.size() / 2, off_centre = plan.size() % 2 * (half - queens[half]);
  Mask left = 0;
  for (int row = 0; row < half; ++row) left |= queens[row] < half ? bit(half - 1 - queens[row]) : 0;
  unsigned sum = 0;
  for (auto run = plan.runs().begin(); run != plan.runs().end(); ++run) {
    if (run->off_centre != off_centre) continue;
    const auto place = std::ranges::find(run->lefts, left);
    const UnitId end = run + 1 == plan.runs().end() ? plan.units() : run[1].first_unit;
    for (UnitId id = run->first_unit + (place - run->lefts.begin());
         place != run->lefts.end() && id < end; id += run->lefts.size()) {
      if (const join::Split split = plan.unit(id); holds(split.board, queens))
        sum += weight_of(split, queens);
    }
  }
  return sum;
}

unsigned weight_in(const colour::ColourPlan& plan, const Placement& queens) {
  const auto [rows, columns] = test::black_lines_of(queens, plan.size());
  const Mask even = columns & colour::kEvenLines, twin = colour::twin_columns(even, plan.size());
  const std::vector<Mask>& order = plan.column_order();
  const int core = std::bit_width(plan.units() / order.size()) - 1,
            first_row = (plan.size() - core) / 2;
  unsigned sum = 0;
  for (const Mask set : std::set{even, twin}) {
    const std::uint64_t place = std::ranges::find(order, set) - order.begin();
    if (place == order.size()) continue;
    const std::uint64_t number = (rows >> first_row & first_bits(core)) * order.size() + place;
    const auto unit =
        plan.unit(number % plan.pieces() * plan.units_per_piece() + number / plan.pieces());
    if (!unit) continue;
    for (const colour::Unit& one : {*unit, unit->twin()}) {
      if ((rows & one.core) == one.black_rows && even == one.black_columns)
        sum += one.weight(colour::odd_set(columns));
    }
  }
  return sum;
}

unsigned weight_in(const colour::OddPlan& plan, const Placement& queens) {
  const int n = plan.size();
  const auto [rows, columns] = test::black_lines_of(queens, n);
  const int core = n - colour::tile_rows(n);
  const Mask odd = colour::odd_set(columns);
  const Mask partner = n % 2 != 0 ? odd
                                  : (odd & bit(n / 2 - 1)) |
                                        colour::reversed(odd & first_bits(n / 2 - 1), n / 2 - 1);
  const std::uint64_t number =
      std::uint64_t{std::max(odd, partner)} << core | (rows >> (n - core) / 2 & first_bits(core));
  const auto unit =
      plan.unit(number % plan.pieces() * plan.units_per_piece() + number / plan.pieces());
  if (!unit) return 0;
  const colour::Unit own = odd >= partner ? *unit : unit->twin();
  EXPECT_EQ(own.black_rows, plan.moved(rows) & own.core);
  EXPECT_EQ(own.black_columns, plan.moved(columns) & colour::kEvenLines);
  return own.weight(colour::odd_set(plan.moved(columns)));
}

unsigned weight_in(const colour::RingPlan& plan, const test::RingNumbers& numbers,
                   const Placement& queens) {
  const auto [rows, columns] = test::black_lines_of(queens, plan.size());
  const Mask evens = colour::odd_set(columns << 1);
  const auto id = numbers.unit_of(rows, evens);
  const auto unit = id ? plan.unit(*id) : std::nullopt;
  unsigned sum = 0;
  for (std::size_t i = 0; unit && i < unit->boxes.size(); ++i) {
    const colour::Box& box = unit->boxes[i];
    if (box.black_rows == (rows & unit->given_rows) && box.black_evens == evens)
      sum += unit->weight(i, colour::odd_set(columns));
  }
  return sum;
}

/// A solution that a half turn leaves unchanged, of an even board of at least 4.
std::vector<int> symmetric_solution(int n, Random& random) {
  for (;;) {
    Board board(n);
    int row = 0;
    for (; row < n / 2 && board.allowed(row) != 0; ++row) {
      const int column = random_member(board.allowed(row), random);
      board.place(row, column);
      if (!has(board.allowed(n - 1 - row), n - 1 - column)) break;
      board.place(n - 1 - row, n - 1 - column);
    }
    const Placement queens = row == n / 2 ? board.queens() : Placement();
    if (row == n / 2) return {queens.begin(), queens.begin() + n};
  }
}

/// The images of a few solutions, and of a class of two or four where the size has an easy one.
std::set<Placement> some_classes(int n, Random& random, int drawn = 6) {
  std::vector<std::vector<int>> solutions(drawn);
  for (std::vector<int>& solution : solutions) solution = test::random_solution(n, random);
  for (int i = 0; n % 2 == 0 && i < 20; ++i) solutions.push_back(symmetric_solution(n, random));
  if (n % 6 == 0 || n % 6 == 4) {
    std::vector<int>& stairs = solutions.emplace_back();
    for (int row = 0; row < n; ++row) stairs.push_back((2 * row + 1) % (n + 1));
  }
  std::set<Placement> images;
  for (const std::vector<int>& queens : solutions) {
    for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
      Placement image{};
      for (int row = 0; row < n; ++row) {
        const Square square = image_of({row, queens[row]}, symmetry, n);
        image[square.row] = square.column;
      }
      images.insert(image);
    }
  }
  return images;
}

/// The weight of each solution, whatever the plan.
std::map<Placement, unsigned> weights_in(const Plan& plan, const std::set<Placement>& solutions) {
  std::map<Placement, unsigned> weights;
  const auto weigh_each = [&](const auto* known) {
    for (const Placement& queens : solutions)
      weights[queens] += known != nullptr ? weight_in(*known, queens) : 0;
  };
  weigh_each(dynamic_cast<const dfs::SubtaskPlan*>(&plan));
  weigh_each(dynamic_cast<const join::SplitPlan*>(&plan));
  weigh_each(dynamic_cast<const colour::ColourPlan*>(&plan));
  weigh_each(dynamic_cast<const colour::OddPlan*>(&plan));
  if (const auto* const ring = dynamic_cast<const colour::RingPlan*>(&plan)) {
    const test::RingNumbers numbers(*ring);
    for (auto& [queens, weight] : weights) weight += weight_in(*ring, numbers, queens);
  }
  const auto* const branches = dynamic_cast<const BranchPlan*>(&plan);
  for (UnitId id = 0; branches != nullptr && id < plan.units(); ++id) {
    const Board board = branches->unit(id);
    for (auto& [queens, weight] : weights) weight += holds(board, queens) ? 1 : 0;
  }
  return weights;
}

TEST(Weights, OfASolutionsImagesAddUpToItsClassInEveryPlanAtEverySize) {
  Random random(18);
  for (int n = 4; n <= kLargestBoard; ++n) {
    const std::set<Placement> solutions = some_classes(n, random);
    for (const Engine& engine : planned_engines()) {
      const auto plan = engine.make_plan(n);
      std::map<Placement, long> excess;  // by class
      for (const auto& [queens, weight] : weights_in(*plan, solutions))
        excess[test::least_of_eight_images(queens, n)] += long{weight} - plan->divisor();
      for (const auto& [least, sum] : excess)
        EXPECT_EQ(sum, 0) << engine.versioned_name() << " " << n;
    }
  }
}

// Only a few solutions of a large odd board have a core that is its own mirror image.
TEST(Weights, OfOddBoardsHoldWhereAColouringIsItsOwnImage) {
  Random random(31);
  for (int n = 21; n < kLargestBoard; n += 2) {
    const std::set<Placement> solutions = some_classes(n, random, 100);
    const colour::ColourPlan plan(n);
    const colour::OddPlan odd_plan(n);
    std::size_t sum = 0;
    std::size_t odd_sum = 0;
    for (const Placement& queens : solutions) {
      sum += weight_in(plan, queens);
      odd_sum += weight_in(odd_plan, queens);
    }
    EXPECT_EQ(sum, solutions.size()) << n;
    EXPECT_EQ(odd_sum, solutions.size()) << n;
  }
}

Count total_of(const Plan& plan) {
  const auto counter = test::ample_counter(plan);
  Count sum;
  for (UnitId id = 0; id < plan.units(); ++id) sum += counter->count(id, {});
  return sum;
}

// A core of 12 to 16 lines is what N=28 to 32 have.
TEST(Weights, OfLargeCoresGiveTheKnownTotalsOfSmallBoards) {
#ifdef NDEBUG
  constexpr int kLargest = 16;
#else
  constexpr int kLargest = 13;  // the rest would take minutes under the sanitizers
#endif
  for (int n = 12; n <= kLargest; ++n) {
    EXPECT_EQ(total_of(colour::ColourPlan(n, 2, 0)), test::oeis("A000170").at(n)) << n;
    EXPECT_EQ(total_of(colour::OddPlan(n, 0)), test::oeis("A000170").at(n)) << n;
  }
  EXPECT_EQ(total_of(colour::ColourPlan(14, 1, 2)), test::oeis("A000170").at(14));
}

}  // namespace
}  // namespace nqueens

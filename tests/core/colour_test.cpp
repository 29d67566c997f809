#include "core/engines/colour/check.hpp"
#include "core/engines/colour/cover.hpp"
#include "core/engines/colour/multiplier.hpp"
#include "core/engines/colour/recount.hpp"
#include "tests/support.hpp"

namespace nqueens::colour {
namespace {

NQUEENS_ON_EVERY_SIMD(Colour);

constexpr Capacity kRoomy{.placements = 1 << 16, .entries = 1 << 22};

using test::black_lines_of;

TEST_P(Colour, EveryUnitEqualsTheReferencesWeightedSolutions) {
  for (int n = 0; n <= 12; ++n) {
    std::vector<std::pair<Mask, Mask>> colourings;
    for (const Placement& queens : test::reference_solutions(n))
      colourings.push_back(black_lines_of(queens, n));
    const auto weight_in = [&](const Unit& unit) {
      Count sum;
      for (const auto& [rows, columns] : colourings) {
        if ((rows & unit.core) == unit.black_rows && (columns & kEvenLines) == unit.black_columns)
          sum += unit.weight(odd_set(columns));
      }
      return sum;
    };
    const ColourPlan plan(n);
    const auto counter = test::ample_counter(plan, GetParam());
    for (UnitId id = 0; id < plan.units(); ++id) {
      Count expected;
      if (const auto unit = plan.unit(id)) {
        expected = weight_in(*unit) + (unit->has_twin() ? weight_in(unit->twin()) : 0);
      }
      ASSERT_EQ(counter->count(id, {}), expected) << n << " " << id;
    }
  }
}

/// A unit that holds a solution with a queen beside or in a corner, which the corner's index picks.
/// Its board allows that solution's squares, the corners, and others at random.
Unit masked_unit(int n, int corner, Random& random) {
  const int row = has(corner, 0) ? n - 1 : 0, column = has(corner, 1) ? n - 1 : 0;
  std::vector<int> queens = test::random_solution(n, random);
  for (int tries = 0;; ++tries, queens = test::random_solution(n, random)) {
    if (queens[row] == column || tries == 200) break;
  }
  const auto [rows, columns] = black_lines_of(queens, n);
  const int tile = std::min(16, n / 2 * 2);
  Unit unit{.board = Board(n), .core = first_bits(n - tile) << tile / 2};
  unit.black_rows = rows & unit.core;
  unit.black_columns = columns & kEvenLines;
  for (auto& weight : unit.weights) weight = 1 + random() % 8;
  for (int r = 0; r < n; ++r) {
    Mask allowed = bit(queens[r]) | (r == 0 || r == n - 1 ? bit(0) | bit(n - 1) : 0);
    for (int i = 0; i < 9; ++i) allowed |= bit(random() % n);
    if (n > 24 && random() % 2 == 0) allowed &= squares_of(has(rows, r), r);
    unit.board.restrict_row(r, allowed);
  }
  return unit;
}

TEST_P(Colour, MaskedUnitsWithQueensInTheCornersEqualThePlainEnumerationAtEverySize) {
  Random random(static_cast<int>(GetParam()));
  for (int n = 7; n <= kLargestBoard; ++n) {
    Multiplier multiplier(n, GetParam(), kRoomy);
    for (int corner = 0; corner < 4; ++corner) {
      const Unit unit = masked_unit(n, corner, random);
      const Count expected = recount_plainly(unit);
      ASSERT_GT(expected, 0);
      EXPECT_EQ(multiplier.count(unit), expected) << n << " " << corner;
    }
  }
}

TEST_P(Colour, AUnitWithATwinEqualsTheTwoCountedApart) {
  Random random(8);
  for (int n = 16; n <= kLargestBoard; n += 2) {
    Multiplier multiplier(n, GetParam(), kRoomy);
    for (const bool first_is_black : {false, true}) {
      Unit unit;
      Count twin;
      while (twin == 0) {
        unit = narrow_unit(ColourPlan(n), n <= 24 ? 4 : 2, random);
        if (has(unit.black_columns, 0) == first_is_black) twin = multiplier.count(unit.twin());
      }
      const Count both = multiplier.count(unit);
      EXPECT_EQ(both, recount_plainly(unit)) << n;
      unit.twin_weights = {};
      EXPECT_EQ(both, multiplier.count(unit) + twin) << n;
    }
  }
}

TEST_P(Colour, AnyCapacityGivesTheSameValue) {
  Random random(3);
  for (const int n : {19, 22, 23}) {
    const Unit unit = narrow_unit(ColourPlan(n), 5, random);
    const Count expected = recount_plainly(unit);
    ASSERT_GT(expected, 0);
    for (const Capacity capacity :
         {kRoomy, Capacity{32, 160}, Capacity{320, 500}, Capacity{1 << 17, 500, 24, 0}}) {
      EXPECT_EQ(Multiplier(n, GetParam(), capacity).count(unit), expected)
          << n << " " << capacity.placements;
    }
  }
}

TEST_P(Colour, ACountTooLargeForItsTableIsAnError) {
  Random random(4);
  const Unit unit = narrow_unit(ColourPlan(26), 4, random);
  Capacity capacity = kRoomy;
  capacity.entry_bits = 3;
  EXPECT_THROW(Multiplier(26, GetParam(), capacity).count(unit), std::overflow_error);
}

// These are the units whose bases are pruned.
TEST(ColourPlan, CrowdedUnitsEqualThePlainEnumeration) {
  Random random(5);
  for (const int n : {21, 22, 23}) {
    const ColourPlan plan(n);
    const auto counter = test::ample_counter(plan);
    for (int found = 0; found < 3;) {
      const UnitId id = random() % plan.units();
      const auto unit = plan.unit(id);
      if (!unit || unit->black_lines(0) + unit->black_lines(1) < 15 + n / 23) continue;
      const Count value = counter->count(id, {});
      EXPECT_EQ(value, recount_plainly(*unit)) << n << " " << id;
      found += value > 0;
    }
  }
}

void collect(const Cover& cover, Mask rows, std::multimap<std::size_t, Mask>& served) {
  for (const Pass& pass : cover.passes) {
    EXPECT_LE(pass.size(), 8);
    for (const RowPair& pair : pass)
      served.emplace(pair.member, rows | bit(pair.first) | bit(pair.second));
  }
  for (const Cover& child : cover.children) collect(child, rows | bit(child.row), served);
}

TEST(Cover, ServesEachMemberOfAnyFamilyOnce) {
  Random random(6);
  for (int trial = 0; trial < 60; ++trial) {
    std::vector<Mask> family = subsets(0x05500055, 2 + trial % 7);
    std::ranges::shuffle(family, random);
    family.resize(1 + random() % family.size());
    std::multimap<std::size_t, Mask> served, expected;
    collect(cover_of(family, 28, {8, 8}), 0, served);
    for (std::size_t i = 0; i < family.size(); ++i) expected.emplace(i, family[i]);
    EXPECT_EQ(served, expected);
  }
}

TEST(ColourPlan, DISABLED_LargeWholeUnitsEqualThePlainEnumeration) {
  Random random(7);
  for (int n = 19; n <= 28; ++n) {
    const ColourPlan plan(n);
    for (int trial = 0; trial < 3; ++trial) {
      const UnitId id = plan.draw_unit(random() % plan.pieces(), random).unit;
      const Count expected = plan.recount(id, Simd::kPortable, {});
      for (const Simd simd : usable_simd()) {
        EXPECT_EQ(test::ample_counter(plan, simd)->count(id, {}), expected) << n << " " << id;
      }
      trial -= expected == 0;
    }
  }
}

}  // namespace
}  // namespace nqueens::colour

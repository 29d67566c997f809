// No total checks the ring at large sizes, so its weights, its units and its shared tables are each
// checked alone, at every even size.
#include "core/engines/colour/ring.hpp"

#include <set>

#include "core/engines/colour/chain.hpp"
#include "core/engines/colour/check.hpp"
#include "core/engines/colour/recount.hpp"
#include "tests/core/ring_numbers.hpp"
#include "tests/support.hpp"

namespace nqueens::colour {
namespace {

NQUEENS_ON_EVERY_SIMD(Ring);

Capacity room_for(int n, int windows, std::size_t odd_sets, std::size_t placements = 1 << 16) {
  return {.placements = placements,
          .entries = 2 * odd_sets * kMostEvenSets * longest_row(n, windows),
          .windows = windows,
          .siblings = windows == 1 ? 1U : 2U};
}

TEST_P(Ring, GivesTheKnownTotals) {
  for (const int n : {14, 16}) {
    const RingPlan plan(n);
    for (const std::size_t bytes : {plan.footprint().least, plan.footprint().ample}) {
      if (n > 14 && bytes < plan.footprint().ample) continue;
      const auto counter = plan.counter(GetParam(), bytes);
      Count sum;
      for (UnitId id = 0; id < plan.units(); ++id) sum += counter->count(id, {});
      EXPECT_EQ(sum, plan.divisor() * test::oeis("A000170").at(n)) << n << " " << bytes;
    }
  }
}

// The weights are random, so a wrong entry in any box's part of a table changes the value.
TEST_P(Ring, SharedTablesEqualThoseOfEachBoxAloneAtEverySize) {
  Random random(static_cast<int>(GetParam()));
  for (int n = 12; n <= kLargestBoard; n += 2) {
    const RingPlan plan(n);
    RingUnit unit;
    Count expected;
    while (expected == 0 || !std::ranges::any_of(unit.boxes, &Box::flip)) {
      unit = narrow_unit(plan, 7, n <= 24 ? 2 : 0, random);
      expected = recount_plainly(unit);
    }
    for (const int windows : {1, 2, 3}) {
      Chain chain(n, GetParam(), room_for(n, windows, windows, 32 << 4 * windows));
      EXPECT_EQ(chain.count(unit), expected) << n << " " << windows;
    }
  }
}

TEST_P(Ring, SharingListsFewerPlacements) {
  Random random(1);
  const RingPlan plan(20);
  const RingUnit unit = narrow_unit(plan, 12, 4, random);
  Chain shared(20, GetParam(), room_for(20, 3, 70)), apart(20, GetParam(), room_for(20, 1, 1));
  EXPECT_EQ(shared.count(unit), apart.count(unit));
  EXPECT_LT(shared.work().boards, apart.work().boards);
}

TEST_P(Ring, ACountTooLargeForItsTableIsAnError) {
  Random random(4);
  const RingPlan plan(26);
  Capacity capacity = room_for(26, 3, 2);
  capacity.entry_bits = 3;
  EXPECT_THROW(Chain(26, GetParam(), capacity).count(narrow_unit(plan, 3, 2, random)),
               std::overflow_error);
}

TEST_P(Ring, TheProductOfTheLargestEntriesDoesNotWrap) {
  constexpr std::uint32_t kEntry = (1 << 22) - 1;
  const std::vector<std::uint32_t> entries(12'864, kEntry), weights(entries.size(), 840);
  const Factor row{entries.data(), weights};
  EXPECT_EQ(make_kernel(GetParam(), 32, {32, 0})->product(row, row),
            Count::Value{kEntry} * kEntry * 840 * entries.size());
}

// These are the units whose bases are pruned.
TEST(RingPlan, CrowdedUnitsEqualThePlainEnumeration) {
  Random random(5);
  for (const int n : {22, 24}) {
    const RingPlan plan(n);
    Chain chain(n, usable_simd().front(), room_for(n, 3, 70));
    for (int found = 0; found < 2;) {
      auto unit = plan.unit(random() % plan.units());
      if (!unit || unit->lines_of(false) != 8) continue;
      unit->stride = 5;
      unit->boxes.resize(std::min<std::size_t>(unit->boxes.size(), 16));
      const Count value = chain.count(*unit);
      EXPECT_EQ(value, recount_plainly(*unit)) << n;
      found += value > 0;
    }
  }
}

// With the test of the weights, which finds each solution in the unit that the manual names, this
// shows that a box lies in exactly one unit.
TEST(RingPlan, AUnitHoldsOnlyItsOwnBoxesAndEachOnce) {
  Random random(6);
  for (int n = 2; n <= kLargestBoard; n += 2) {
    const RingPlan plan(n);
    const test::RingNumbers numbers(plan);
    int boxes = 0;
    for (int trial = 0; trial < 300; ++trial) {
      const UnitId id = random() % plan.units();
      std::set<std::pair<Mask, OddSet>> seen;
      for (const Box& box : plan.unit(id).value_or(RingUnit()).boxes) {
        ASSERT_EQ(numbers.unit_of(box.black_rows, box.black_evens), id) << n;
        ASSERT_TRUE(seen.emplace(box.black_rows, box.black_evens).second) << n;
        ++boxes;
      }
    }
    EXPECT_GT(boxes, 0) << n;
  }
}

TEST(RingPlan, HasNoMorePiecesThanVersion2AndNeedsUnderAGibibyte) {
  for (int n = 2; n <= kLargestBoard; n += 2) {
    const RingPlan ring(n);
    const ColourPlan twins(n);
    EXPECT_LT(ring.footprint().ample, 1 << 30) << n;
    if (n < 20) continue;
    EXPECT_LE(ring.pieces(), twins.pieces()) << n;
  }
}

TEST(RingPlan, IsTakenOnlyWhereItIsFaster) {
  const Engine& colour = *find_engine("colour");
  for (const auto& [n, version] : {std::pair{18, 2}, {20, 3}, {21, 2}, {30, 3}, {32, 2}})
    EXPECT_EQ(best_version(colour, n).plan_version, version) << n;
  EXPECT_EQ(fastest_engine(24).plan_version, 3);
  EXPECT_EQ(fastest_engine(25).plan_version, 2);
  EXPECT_EQ(fastest_engine(Problem(Board(24).with(0, 5))).versioned_name(), "colour@2");
}

}  // namespace
}  // namespace nqueens::colour

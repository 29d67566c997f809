// What holds for every plan in the table of engines.
#include "tests/support.hpp"

namespace nqueens {
namespace {

NQUEENS_ON_EVERY_SIMD(Plans);

TEST_P(Plans, EveryUnitEqualsItsRecountAndTheyAddUpToTheTotal) {
  for (const Engine& engine : planned_engines()) {
    for (int n = 0; n <= 12; ++n) {
      const auto plan = engine.make_plan(n);
      const auto counter = test::ample_counter(*plan, GetParam());
      Count sum;
      for (PieceId piece = 0; piece < plan->pieces(); ++piece) {
        sum += plan->sum_over(piece, [&](UnitId unit) {
          const Count value = counter->count(unit, {});
          EXPECT_EQ(value, plan->recount(unit, GetParam(), {}))
              << engine.name << " " << n << " " << unit;
          return value;
        });
      }
      EXPECT_EQ(divide_exactly(sum, plan->divisor()), test::oeis("A000170").at(n))
          << engine.name << " " << n;
    }
  }
}

TEST_P(Plans, WholeUnitsOfLargerBoardsEqualTheirRecounts) {
  Random random(7);
  for (const Engine& engine : planned_engines()) {
    if (engine.fastest_from == Engine::kNever) continue;  // its units of open boards are slow
    for (int n = 15; n <= 18; ++n) {
      const auto plan = engine.make_plan(n);
      const auto counter = test::ample_counter(*plan, GetParam());
      for (Count value; value == 0;) {
        const UnitId unit = random() % plan->units();
        value = counter->count(unit, {});
        EXPECT_EQ(value, plan->recount(unit, GetParam(), {}))
            << engine.name << " " << n << " " << unit;
      }
    }
  }
}

TEST(EveryPlan, HasEnoughPiecesForShardsAndFewEnoughToRecord) {
  for (const Engine& engine : planned_engines()) {
    for (int n = 0; n <= kLargestBoard; ++n) {
      const auto plan = engine.make_plan(n);
      // The ring has fewer units than that up to N=24, and a piece for each.
      const bool few = engine.fastest_from == Engine::kNever || (plan->divisor() == 105 && n <= 24);
      EXPECT_GE(plan->pieces(), n < 20 ? 1 : few ? 1'000 : 40'000) << engine.name << " " << n;
      EXPECT_LE(plan->pieces(), 1'000'000) << engine.name << " " << n;
      EXPECT_EQ(plan->first_unit(plan->pieces()), plan->units());
    }
  }
}

TEST(EveryPlan, ACounterIsSoundAfterAStopAtAnyPoint) {
  for (const Engine& engine : planned_engines()) {
    const auto plan = engine.make_plan(16);
    const auto counter = test::ample_counter(*plan);
    UnitId unit = 0;
    while (counter->count(unit, {}) == 0) ++unit;
    const Count expected = counter->count(unit, {});
    std::uint64_t check = 1;
    for (;; ++check) {
      try {
        EXPECT_EQ(counter->count(unit, Stop::at_check(check)), expected);
        break;
      } catch (const Stopped&) {
        ASSERT_EQ(counter->count(unit, {}), expected) << engine.name << " " << check;
      }
    }
    EXPECT_GT(check, engine.fastest_from == Engine::kNever ? 2 : 5) << engine.name;
  }
}

TEST_P(Plans, PassTheirSelfChecksAtEverySize) {
  for (const Engine& engine : planned_engines()) {
    for (int n = 15; n <= kLargestBoard; ++n) {
      EXPECT_NO_THROW(check_counting(engine, GetParam(), n)) << engine.name << " " << n;
    }
  }
}

TEST(SelfCheck, FailsForAnEngineThatMiscountsSmallBoardsOrLargeOnes) {
  Engine small = *find_engine("dfs"), large = small;
  small.make_plan = [](const Problem& problem) {
    return find_engine("dfs")->make_plan(problem.size() - 1);
  };
  large.is_sound = [](Simd, int n) { return n != 20; };
  EXPECT_THROW(check_counting(small, usable_simd().front(), 20), CheckFailed);
  EXPECT_THROW(check_counting(large, usable_simd().front(), 20), CheckFailed);
  EXPECT_NO_THROW(check_counting(large, usable_simd().front(), 21));
}

}  // namespace
}  // namespace nqueens

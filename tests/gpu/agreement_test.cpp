// A GPU gives the CPU's value for every unit. These tests run on the model, and on a real card.
#include "core/engines/colour/chain.hpp"
#include "core/engines/colour/check.hpp"
#include "core/engines/colour/gpu/counter.hpp"
#include "core/engines/colour/multiplier.hpp"
#include "core/engines/colour/odd_plan.hpp"
#include "core/engines/colour/recount.hpp"
#include "tests/support.hpp"

namespace nqueens::colour {
namespace {

/// The parameter says whether to use matrices of bits.
class Agreement : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    try {
      device_ = gpu::devices().front().get();
    } catch (const std::invalid_argument& cause) {
      GTEST_SKIP() << "no card can be used: " << cause.what();  // CTest looks for these words
    }
    had_matrices_ = device_->has_bit_matrices;
    if (GetParam() && !had_matrices_) GTEST_SKIP() << "this card has no matrices of bits";
    device_->has_bit_matrices = GetParam();
  }
  void TearDown() override {
    if (device_ != nullptr) device_->has_bit_matrices = had_matrices_;
  }

  [[nodiscard]] bool is_model() const { return device_->model == "Model"; }

  /// Compares every unit, or only so many random ones that have work.
  void compare(const Problem& problem, int version, int units = 0) {
    const auto plan = find_plan("colour", version)->make_plan(problem);
    const auto on_cpu = test::ample_counter(*plan);
    const auto on_gpu = plan->gpu_counter({device_, plan->gpu_footprint().ample}, simd_, {});
    for (UnitId i = 0; i < (units == 0 ? plan->units() : units); ++i) {
      const UnitId id = units == 0 ? i : plan->draw_unit(random_() % plan->pieces(), random_).unit;
      ASSERT_EQ(on_gpu->count(id, {}), on_cpu->count(id, {}))
          << "unit " << id << " of colour@" << version << ", N=" << problem.size() << " "
          << problem.text();
    }
  }

  gpu::Device* device_ = nullptr;
  bool had_matrices_ = false;
  Simd simd_ = usable_simd().front();
  Random random_{34};
};

INSTANTIATE_TEST_SUITE_P(, Agreement, testing::Bool(),
                         [](const auto& info) { return info.param ? "matrices" : "popc"; });

TEST_P(Agreement, OnEveryUnitOfEveryPlan) {
  for (int n = 0; n <= (is_model() ? 11 : 16); ++n) {
    for (int version = 1; version <= 4; ++version) compare(n, version);
  }
}

TEST_P(Agreement, OnSomeUnitsOfMiddlingBoards) {
  for (int n = 12; n <= 17; ++n) {
    for (int version = 1; version <= 4; ++version) compare(n, version, 4);
  }
}

TEST_P(Agreement, OnRandomBoards) {
  for (int trial = 0; trial < 12; ++trial) {
    Board board(7 + trial);
    for (int row = 0; row < board.size(); ++row)
      board.restrict_row(row, random_() | random_() | random_());
    compare(Problem(board), std::array{1, 2, 4}[trial % 3], board.size() < 11 ? 0 : 12);
  }
}

TEST_P(Agreement, OnNarrowUnitsOfEveryLargeSize) {
  for (int n = 19; n <= kLargestBoard; ++n) {
    const Unit unit = narrow_unit(ColourPlan(n), 2, random_);
    EXPECT_EQ(Feeder(*device_, n, Feeder::footprint(n).least).run(schedule_of(unit)),
              Multiplier(n, simd_, {1 << 14, 1 << 14}).count(unit))
        << n;
    const int padded = OddPlan(n).padded_size();
    const Unit odd = narrow_unit(OddPlan(n), 2, random_);
    EXPECT_EQ(Feeder(*device_, padded, Feeder::footprint(padded).least).run(schedule_of(odd)),
              recount_plainly(odd))
        << n;
    if (n % 2 != 0) continue;
    const RingPlan plan(n);
    const RingUnit ring = narrow_unit(plan, 2, 0, random_);
    const Frame frame = ring_frame(n, kMostWindows);
    EXPECT_EQ(Feeder(*device_, frame, Feeder::footprint(frame).least).run(schedule_of(ring, frame)),
              Chain(n, simd_, ring_capacity_for(n, plan.footprint().least)).count(ring))
        << n;
  }
}

TEST_P(Agreement, InTheSelfTestOfEveryFrame) {
  for (const Frame frame :
       {Frame(21), ring_frame(24, kMostWindows), ring_frame(30, kMostWindows), Frame(32)}) {
    Feeder feeder(*device_, frame, Feeder::footprint(frame).least);
    EXPECT_TRUE(SelfTest(frame, simd_).passes(feeder)) << frame.n;
  }
}

TEST_P(Agreement, WhenTheArenasFill) {
  const RingPlan plan(16);
  const Frame frame = ring_frame(16, kMostWindows);
  const RingUnit unit = plan.unit(0x17, 0x40).value();
  const Count expected = Chain(16, simd_, ring_capacity_for(16, SIZE_MAX)).count(unit);
  ASSERT_NE(expected, 0);
  Feeder feeder(*device_, frame, Feeder::footprint(frame).least - (37 << 10));
  EXPECT_EQ(feeder.run(schedule_of(unit, frame)), expected);
  EXPECT_GT(feeder.repeats(), 0);
}

TEST_P(Agreement, OnWholeUnitsOfLargeSizes) {
  if (is_model()) GTEST_SKIP() << "it needs a real card";
  for (int n = 20; n <= 30; ++n) {
    for (int version = 2; version <= 4; ++version) compare(n, version, n < 28 ? 8 : 2);
  }
}

TEST_P(Agreement, DISABLED_LargeOnEveryUnitUpToSixteen) {
  for (int n = 12; n <= 16; ++n) {
    for (int version = 1; version <= 4; ++version) compare(n, version);
  }
}

TEST_P(Agreement, DISABLED_LargeOnWholeUnits) {
  for (int n = 18; n <= 24; ++n) compare(n, 3, 1);
}

}  // namespace
}  // namespace nqueens::colour

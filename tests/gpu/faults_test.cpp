// No fault of a GPU ends in a wrong value. These tests plant faults in the model.
#include "core/engines/colour/gpu/counter.hpp"
#include "tests/gpu/model/device.hpp"
#include "tests/support.hpp"

namespace nqueens::colour {
namespace {

using gpu::ModelDevice;

template <class Kind>
constexpr std::size_t kKind = gpu::Job(Kind{}).index();

bool passes(ModelDevice& device, Frame frame) {
  Feeder feeder(device, frame, Feeder::footprint(frame).least);
  return SelfTest(frame, usable_simd().front()).passes(feeder);
}

/// A black table of N=16 with one base, times itself.
Schedule some_schedule(Mask tail = 0x2a8) {
  const Step table{Board(16), 0x1545, {0x5514}, {tail}, subsets(0x3f, std::popcount(tail)),
                   {},        true};
  Schedule schedule{table, table};
  schedule[1].products = {{{{0, 0}}, {{0, 0}}, {{0, 0}, {1, 1}, {2, 2}}}};
  return schedule;
}

TEST(TheSelfTest, FindsAFaultInAnyKernelThatItsFrameCanNeed) {
  for (const Frame frame : {Frame(13), ring_frame(30, kMostWindows)}) {
    for (std::size_t kind = 0; kind < std::variant_size_v<gpu::Job>; ++kind) {
      ModelDevice device(kind == kKind<gpu::CountPairs<16, false>> ? "Model popc" : "Model");
      device.faulty = kind;
      const bool is_wide =
          kind == kKind<gpu::CountPairs<12, true>> || kind == kKind<gpu::CountPairs<16, true>>;
      EXPECT_EQ(passes(device, frame), is_wide && frame.n == 13) << frame.n << " " << kind;
    }
  }
}

TEST(TheSelfTest, ReachesEveryKernelThatTheWidestTableOfItsFrameDoes) {
  for (const Frame frame : {Frame(22), Frame(24), Frame(26), Frame(28)}) {
    ModelDevice tested, counting;
    ASSERT_TRUE(passes(tested, frame));
    const Step table{
        Board(frame.n), 0x15, {0x1110}, {0x2a}, subsets(first_bits(frame.n / 2), 3), {}, true};
    Schedule schedule{table, table};
    schedule[1].products = {{{{0, 0}}, {{0, 0}}, {{0, 0}}}};
    Feeder(counting, frame, Feeder::footprint(frame).least).run(schedule);
    EXPECT_NE(counting.kinds_run, 0);
    EXPECT_EQ(counting.kinds_run & ~tested.kinds_run, 0) << frame.n;
  }
}

TEST(Feeder, RefusesAnEntryThatIsTooLarge) {
  ModelDevice device;
  device.tamper = [](const gpu::Job& job) {
    if (const auto* pairs = std::get_if<gpu::CountPairs<10, true>>(&job))
      pairs->counts.entries[0] |= bit(22);
  };
  EXPECT_THROW(Feeder(device, 16, Feeder::footprint(16).ample).run(some_schedule()),
               std::overflow_error);
}

TEST(Feeder, NoticesAnEntryThatWrapsRound) {
  ModelDevice device;
  // Each batch adds 2^28, so the entry ends as it should be.
  static int batches;
  batches = 0;
  device.tamper = [](const gpu::Job& job) {
    const auto* pairs = std::get_if<gpu::CountPairs<10, true>>(&job);
    if (pairs != nullptr && ++batches > 3 && batches <= 3 + 16) pairs->counts.entries[0] += bit(28);
  };
  const std::size_t one_at_a_time = Feeder::footprint(16).least - (40 << 10) + 8;
  EXPECT_THROW(Feeder(device, 16, one_at_a_time).run(some_schedule(0xa8)), std::overflow_error);
  EXPECT_GT(batches, 3 + 16);
}

TEST(Feeder, GivesUpIfOnePlacementOverfillsTheArenas) {
  ModelDevice device;
  const std::size_t none = Feeder::footprint(16).least - (40 << 10) + 8;
  EXPECT_THROW(Feeder(device, 16, none).run(some_schedule()), std::runtime_error);
}

TEST(Feeder, StopsAtEveryStopPoint) {
  ModelDevice device;
  const Count whole = Feeder(device, 16, Feeder::footprint(16).least).run(some_schedule());
  for (int check = 1;; ++check) {
    Feeder feeder(device, 16, Feeder::footprint(16).least);
    try {
      EXPECT_EQ(feeder.run(some_schedule(), Stop::at_check(check)), whole);
      EXPECT_GT(check, 4);
      break;
    } catch (const Stopped&) {
      EXPECT_FALSE(device.stuck);
      EXPECT_EQ(feeder.run(some_schedule()), whole);
    }
  }
}

}  // namespace
}  // namespace nqueens::colour

#include "core/engines/colour/gpu/counter.hpp"

namespace nqueens::colour {

GpuCounter::GpuCounter(const GpuShare& share, Frame frame, Simd simd, const Stop& stop,
                       std::function<Schedule(UnitId)> schedule_of)
    : device_(*share.device),
      schedule_of_(std::move(schedule_of)),
      test_(frame, simd, stop),
      feeder_(device_, frame, share.bytes) {
  GpuCounter::self_test(stop);
}

// A feeder mostly waits, so it is timed by the wall clock and not by its processor time.
double GpuCounter::clock() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

// The pause until the next test is 200 times as long as this test took. So the tests take at most
// 0.5% of the time, however slow they are.
void GpuCounter::self_test(const Stop& stop) {
  const double start = GpuCounter::clock();
  if (!test_.passes(feeder_, stop))
    throw CheckFailed(device_.name() + " has failed its self-test, so none of its work counts");
  const double end = GpuCounter::clock();
  next_test_ = end + device_.pause_per_self_test * (end - start);
}

}  // namespace nqueens::colour

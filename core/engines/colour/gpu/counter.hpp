// Counts units on a GPU, and trusts it only while it passes its self-tests.
#pragma once

#include <functional>

#include "core/engines/colour/gpu/feeder.hpp"

namespace nqueens::colour {

/// Runs small random schedules on the feeder and on the CPU. They reach every kernel that any unit
/// in the frame can need. Returns whether all agree.
bool passes_self_test(Feeder& feeder, Frame frame, Simd simd, Random& random,
                      const Stop& stop = {});

class GpuCounter final : public UnitCounter {
 public:
  /// These throw CheckFailed if a self-test fails. The first is at once.
  GpuCounter(const GpuShare& share, Frame frame, Simd simd, const Stop& stop,
             std::function<Schedule(UnitId)> schedule_of = nullptr);
  Count run(const Schedule& schedule, const Stop& stop);

  Count count(UnitId unit, const Stop& stop) override { return run(schedule_of_(unit), stop); }
  Sample sample(UnitId unit, Random& /*random*/, const Stop& stop) override {
    return {count(unit, stop)};
  }
  [[nodiscard]] Work work() const override { return {}; }
  [[nodiscard]] double clock() const override;

 private:
  void self_test(const Stop& stop);

  gpu::Device& device_;
  Frame frame_;
  Simd simd_;
  std::function<Schedule(UnitId)> schedule_of_;
  Feeder feeder_;
  Random random_;
  double next_test_ = 0;
};

}  // namespace nqueens::colour

// Counts units on a GPU, and tests that GPU when it is asked to.
#pragma once

#include <functional>

#include "core/engines/colour/gpu/self_test.hpp"

namespace nqueens::colour {

class GpuCounter final : public UnitCounter {
 public:
  /// Runs the first self-test, and throws CheckFailed if that fails.
  GpuCounter(const GpuShare& share, Frame frame, Simd simd, const Stop& stop,
             std::function<Schedule(UnitId)> schedule_of = nullptr);

  Count run(const Schedule& schedule, const Stop& stop) { return feeder_.run(schedule, stop); }

  Count count(UnitId unit, const Stop& stop) override { return run(schedule_of_(unit), stop); }
  Sample sample(UnitId unit, Random& /*random*/, const Stop& stop) override {
    return {count(unit, stop)};
  }
  void self_test(const Stop& stop) override;
  [[nodiscard]] bool is_due_for_self_test() const override { return clock() >= next_test_; }
  [[nodiscard]] Work work() const override { return {}; }
  [[nodiscard]] double clock() const override;

 private:
  gpu::Device& device_;
  std::function<Schedule(UnitId)> schedule_of_;
  SelfTest test_;
  Feeder feeder_;
  double next_test_ = 0;
};

}  // namespace nqueens::colour

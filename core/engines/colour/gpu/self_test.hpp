// A GPU's self-test: small random schedules that reach every kernel which a unit of the frame can
// need. The CPU works out their values once, so that to repeat the test costs the GPU's time alone.
#pragma once

#include <vector>

#include "core/engines/colour/gpu/feeder.hpp"

namespace nqueens::colour {

class SelfTest {
 public:
  SelfTest(Frame frame, Simd simd, const Stop& stop = {});

  /// Returns whether the feeder's GPU gives the CPU's value for every schedule.
  bool passes(Feeder& feeder, const Stop& stop = {}) const;

 private:
  struct Case {
    Schedule schedule;
    Count value;
  };

  std::vector<Case> cases_;
};

}  // namespace nqueens::colour

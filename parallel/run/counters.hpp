// A counter for each thread, made when that thread first needs it.
#pragma once

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <memory>

#include "core/plan/plan.hpp"

namespace nqueens {

class Counters {
 public:
  Counters(const Plan& plan, Simd simd, std::size_t bytes_each)
      : plan_(plan), simd_(simd), bytes_each_(bytes_each) {}

  UnitCounter& own() {
    std::unique_ptr<UnitCounter>& counter = counters_.local();
    if (!counter) counter = plan_.counter(simd_, bytes_each_);
    return *counter;
  }

  [[nodiscard]] Work work() const {
    Work total;
    for (const auto& counter : counters_) total += counter ? counter->work() : Work();
    return total;
  }

 private:
  const Plan& plan_;
  Simd simd_;
  std::size_t bytes_each_;
  tbb::enumerable_thread_specific<std::unique_ptr<UnitCounter>> counters_;
};

}  // namespace nqueens

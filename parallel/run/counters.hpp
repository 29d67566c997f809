// A counter for each thread, made when that thread first needs it.
#pragma once

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <atomic>
#include <memory>

#include "parallel/run/budget.hpp"

namespace nqueens {

class Counters {
 public:
  struct Seat {
    std::unique_ptr<UnitCounter> counter;
    int gpu = 0;      ///< its place among those of the resources
    int feeders = 0;  ///< of that GPU; 0 on the CPU
  };

  Counters(const Plan& plan, const Resources& resources, const Budget& budget)
      : plan_(plan), resources_(resources), budget_(budget) {}

  Seat& own(const Stop& stop) {
    Seat& seat = seats_.local();
    if (seat.counter) return seat;
    if (budget_.gpus.empty()) return seat = {plan_.counter(resources_.simd, budget_.bytes_each)};
    const GpuShare& share = budget_.gpus.at(seated_++);
    const auto place = std::ranges::find(resources_.gpus, share.device) - resources_.gpus.begin();
    const auto feeders = std::ranges::count(budget_.gpus, share.device, &GpuShare::device);
    return seat = {plan_.gpu_counter(share, resources_.simd, stop), static_cast<int>(place),
                   static_cast<int>(feeders)};
  }

  [[nodiscard]] Work work() const {
    Work total;
    for (const Seat& seat : seats_) total += seat.counter ? seat.counter->work() : Work();
    return total;
  }

 private:
  const Plan& plan_;
  const Resources& resources_;
  const Budget& budget_;
  std::atomic<std::size_t> seated_ = 0;
  tbb::enumerable_thread_specific<Seat> seats_;
};

}  // namespace nqueens

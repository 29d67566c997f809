// A counter for each thread, made when that thread first needs it; and the self-tests of their
// GPUs.
#pragma once

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <atomic>
#include <functional>
#include <memory>
#include <vector>

#include "parallel/run/budget.hpp"

namespace nqueens {

class Counters {
 public:
  /// What one thread counts with.
  struct Seat {
    std::unique_ptr<UnitCounter> counter;
    int gpu = 0;      ///< its place among the GPUs of the resources
    int feeders = 0;  ///< how many threads share that GPU; 0 on the CPU
  };

  /// `on_failure` is told the place of any GPU that fails a self-test, before CheckFailed is
  /// thrown.
  Counters(const Plan& plan, const Resources& resources, const Budget& budget,
           std::function<void(int gpu)> on_failure = nullptr);

  /// Returns the calling thread's seat.
  Seat& own(const Stop& stop);

  /// Tests the seat's GPU. It does nothing on the CPU.
  void self_test(const Seat& seat, const Stop& stop);

  /// Returns one seat for each GPU that has been used and has not failed a self-test. Call this
  /// and the next only when the threads have ended.
  [[nodiscard]] std::vector<const Seat*> one_seat_for_each_gpu() const;

  /// Tests every GPU that has been used.
  void self_test_all(const Stop& stop);

  [[nodiscard]] Work work() const;

 private:
  void note_failure(int gpu);

  const Plan& plan_;
  const Resources& resources_;
  const Budget& budget_;
  std::function<void(int)> on_failure_;
  std::vector<std::atomic<bool>> has_failed_;  ///< by GPU
  std::atomic<std::size_t> seated_ = 0;
  tbb::enumerable_thread_specific<Seat> seats_;
};

}  // namespace nqueens

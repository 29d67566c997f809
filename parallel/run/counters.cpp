#include "parallel/run/counters.hpp"

#include <cassert>

namespace nqueens {

Counters::Counters(const Plan& plan, const Resources& resources, const Budget& budget,
                   std::function<void(int)> on_failure)
    : plan_(plan),
      resources_(resources),
      budget_(budget),
      on_failure_(std::move(on_failure)),
      has_failed_(resources.gpus.size()) {
  assert(budget.gpus.empty() || std::ssize(budget.gpus) == budget.threads);
}

Counters::Seat& Counters::own(const Stop& stop) {
  Seat& seat = seats_.local();
  if (seat.counter) return seat;
  if (budget_.gpus.empty()) {
    seat.counter = plan_.counter(resources_.simd, budget_.bytes_each);
    return seat;
  }
  const GpuShare& share = budget_.gpus.at(seated_++);
  const std::vector<gpu::Device*>& gpus = resources_.gpus;
  seat.gpu = static_cast<int>(std::ranges::find(gpus, share.device) - gpus.begin());
  seat.feeders =
      static_cast<int>(std::ranges::count(budget_.gpus, share.device, &GpuShare::device));
  try {
    seat.counter = plan_.gpu_counter(share, resources_.simd, stop);
  } catch (const CheckFailed&) {
    note_failure(seat.gpu);
    throw;
  }
  return seat;
}

void Counters::self_test(const Seat& seat, const Stop& stop) try {
  seat.counter->self_test(stop);
} catch (const CheckFailed&) {
  note_failure(seat.gpu);
  throw;
}

void Counters::note_failure(int gpu) {
  const bool is_news = !has_failed_[gpu].exchange(true);
  if (is_news && on_failure_) on_failure_(gpu);
}

std::vector<const Counters::Seat*> Counters::one_seat_for_each_gpu() const {
  std::vector<const Seat*> chosen;
  for (const Seat& seat : seats_) {
    if (!seat.counter || seat.feeders == 0 || has_failed_[seat.gpu]) continue;
    if (std::ranges::count(chosen, seat.gpu, &Seat::gpu) == 0) chosen.push_back(&seat);
  }
  return chosen;
}

void Counters::self_test_all(const Stop& stop) {
  for (const Seat* seat : one_seat_for_each_gpu()) self_test(*seat, stop);
}

Work Counters::work() const {
  Work total;
  for (const Seat& seat : seats_) {
    if (seat.counter) total += seat.counter->work();
  }
  return total;
}

}  // namespace nqueens

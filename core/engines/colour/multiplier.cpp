#include "core/engines/colour/multiplier.hpp"

#include <algorithm>
#include <cassert>

#include "core/basics/cpu_time.hpp"
#include "core/engines/colour/schedule.hpp"

namespace nqueens::colour {

Sample Multiplier::sample(const Unit& unit, Thinning thinning, const Stop& stop) {
  const std::size_t stride = thinning.stride;
  const auto now = [&] { return stride > 1 ? thread_cpu_seconds() : 0; };
  const double start = now();
  double thinned_seconds = 0;
  const Schedule schedule = schedule_of(unit);
  if (schedule.size() < 2) return {};
  const Step& streamed = schedule.front();
  const std::size_t row = padded_row(streamed.columns.size());
  const std::size_t per_base = streamed.bases.size() * row;
  const std::size_t bases = streamed.tails.size(), most = table_.capacity() / per_base;
  assert(most > 0);
  const std::size_t rounds = (bases + most - 1) / most;
  Count total;
  for (std::size_t round = 0; round < rounds; ++round) {
    const std::size_t first = bases * round / rounds, size = bases * (round + 1) / rounds - first;
    if (stride > 1) std::fill_n(table_.data(), size * per_base, 0);
    for (const Step& step : std::span(schedule).subspan(1)) {
      weights_.assign(row, 0);
      for (const Product::Match& match : step.products[0].columns)
        weights_[match.own] = match.weight;
      const Task task = step.task();
      kernel_->prepare(task);
      thinned_seconds -= now();
      for (std::size_t i = thinning.stored; i < size; i += stride) {
        std::uint32_t* const entries = table_.data() + i * per_base;
        if (&step == &schedule[1]) std::fill_n(entries, per_base, 0);
        kernel_->tabulate(step.bases[first + i], weights_.data(), {entries, row}, stop);
      }
      thinned_seconds += now();
    }
    Task task = streamed.task();
    task.tail_rows = task.tail_rows.subspan(first, size);
    kernel_->prepare(task);
    thinned_seconds -= now();
    for (std::size_t i = thinning.streamed; i < streamed.bases.size(); i += stride) {
      total += kernel_->multiply(streamed.bases[i], {table_.data() + i * row, per_base}, stop);
    }
    thinned_seconds += now();
  }
  if (stride == 1) return {total};
  return {.seconds = now() - start + static_cast<double>(stride - 1) * thinned_seconds};
}

}  // namespace nqueens::colour

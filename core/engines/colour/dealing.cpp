#include "core/engines/colour/dealing.hpp"

#include <cassert>
#include <cmath>
#include <vector>

#include "core/engines/colour/gpu/counter.hpp"

namespace nqueens::colour {

// The number of pieces is capped at a prime near 0.618 times a power of two. Taking unit numbers
// modulo such a prime mixes their high bits as well as their low ones.
void DealtPlan::deal(std::uint64_t numbers) {
  numbers_ = numbers;
  pieces_ = std::min<std::uint64_t>(numbers, size() < 20 ? 10'007 : size() < 26 ? 40'009 : 648'391);
}

std::optional<std::uint64_t> DealtPlan::number_of(UnitId id) const {
  assert(id < units());
  const std::uint64_t number = id % units_per_piece() * pieces_ + id / units_per_piece();
  return number < numbers_ ? std::optional(number) : std::nullopt;
}

// Pieces with many units all take about as long, so they get one effort. Modelling every unit of a
// large board would take too long.
double DealtPlan::effort(PieceId piece) const {
  if (numbers_ > 1 << 17) return 1;
  double sum = 1;
  for (UnitId id = first_unit(piece); id < first_unit(piece + 1); ++id) sum += effort_of_unit(id);
  return sum;
}

Drawn DealtPlan::draw_unit(PieceId piece, Random& random) const {
  std::vector<double> efforts;
  double total = 0;
  for (UnitId id = first_unit(piece); id < first_unit(piece + 1); ++id) {
    total += efforts.emplace_back(effort_of_unit(id));
  }
  if (total == 0) return {first_unit(piece), 1};
  const std::size_t drawn =
      std::discrete_distribution<std::size_t>(efforts.begin(), efforts.end())(random);
  return {first_unit(piece) + drawn, total / efforts[drawn], total};
}

Footprint DealtPlan::gpu_footprint() const { return Feeder::footprint(frame()); }

std::unique_ptr<UnitCounter> DealtPlan::gpu_counter(const GpuShare& share, Simd simd,
                                                    const Stop& stop) const {
  return std::make_unique<GpuCounter>(share, frame(), simd, stop,
                                      [this](UnitId id) { return schedule(id); });
}

Capacity lists_at(int n, double share) {
  // Up to N=25 a whole base's lists fit the second-level cache, so there is no size to choose.
  const bool fitted = n > 25;
  const std::size_t most = std::size_t{1} << (n < 20    ? 16
                                              : !fitted ? 19
                                              : n < 28  ? 20
                                              : n < 30  ? 21
                                                        : 22);
  const std::size_t least = std::size_t{1} << (n < 20 ? 12 : n < 29 ? 15 : n < 31 ? 16 : 17);
  const double groups = std::ceil((least + (most - least) * share) / 32);
  return {.placements = static_cast<std::size_t>(groups) * 32,
          .entries = 0,
          .list_size = fitted ? 0 : kMostPlacements,
          // This pays only where lists wait for memory: at N=28 it costs about 7%.
          .siblings = n >= 30 && share >= 0.5 ? 2U : 1U};
}

Capacity largest_capacity(const std::function<Capacity(double)>& capacity_at,
                          const std::function<bool(Capacity)>& fits) {
  int percent = 100;
  while (percent > 0 && !fits(capacity_at(percent / 100.0))) --percent;
  return capacity_at(percent / 100.0);
}

}  // namespace nqueens::colour

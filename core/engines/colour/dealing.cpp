#include "core/engines/colour/dealing.hpp"

#include <cassert>
#include <cmath>
#include <vector>

#include "core/basics/by_size.hpp"
#include "core/engines/colour/gpu/counter.hpp"

namespace nqueens::colour {

// The number of pieces is capped at a prime near 0.618 times a power of two. Taking unit numbers
// modulo such a prime mixes their high bits as well as their low ones.
void DealtPlan::deal(std::uint64_t numbers) {
  numbers_ = numbers;
  const int most_pieces = by_size(size(), 10'007, {{20, 40'009}, {26, 648'391}});
  pieces_ = std::min<std::uint64_t>(numbers, most_pieces);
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
    efforts.push_back(effort_of_unit(id));
    total += efforts.back();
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
  const std::size_t most = bit(by_size(n, 16, {{20, 19}, {26, 20}, {28, 21}, {30, 22}}));
  const std::size_t least = bit(by_size(n, 12, {{20, 15}, {29, 16}, {31, 17}}));
  const double groups = std::ceil((least + (most - least) * share) / 32);
  return {.placements = static_cast<std::size_t>(groups) * 32,
          .entries = 0,
          .list_size = fitted ? 0 : kMostPlacements,
          // To count siblings together pays only where lists wait for memory: at N=28 it costs
          // about 7%.
          .siblings = n >= 30 && share >= 0.5 ? 2U : 1U};
}

Capacity largest_capacity(const std::function<Capacity(double)>& capacity_at,
                          const std::function<bool(Capacity)>& fits) {
  int percent = 100;
  while (percent > 0 && !fits(capacity_at(percent / 100.0))) --percent;
  return capacity_at(percent / 100.0);
}

}  // namespace nqueens::colour

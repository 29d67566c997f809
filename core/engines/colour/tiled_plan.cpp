#include "core/engines/colour/tiled_plan.hpp"

#include <algorithm>
#include <cmath>

#include "core/engines/colour/multiplier.hpp"
#include "core/engines/colour/recount.hpp"

namespace nqueens::colour {
namespace {

class Counter final : public UnitCounter {
 public:
  Counter(const TiledPlan& plan, Simd simd, Capacity capacity)
      : plan_(plan), multiplier_(plan.padded_size(), simd, capacity) {}

  Count count(UnitId id, const Stop& stop) override {
    const auto unit = plan_.unit(id);
    return unit ? multiplier_.count(*unit, stop) : 0;
  }

  // A unit of N=30 can take half a minute, and a part of it a second or two.
  Sample sample(UnitId id, Random& random, const Stop& stop) override {
    const auto unit = plan_.unit(id);
    const std::size_t stride = std::size_t{1} << std::clamp(plan_.size() - 25, 0, 5);
    return unit ? multiplier_.sample(*unit, {stride, random() % stride, random() % stride}, stop)
                : Sample();
  }

  [[nodiscard]] Work work() const override { return multiplier_.work(); }

 private:
  const TiledPlan& plan_;
  Multiplier multiplier_;
};

}  // namespace

// A larger tile shares more work, but leaves a smaller core to tell a colouring from its images.
// These were the fastest at each size; past 16 rows the table would outgrow 256 MB at N=30.
int tile_rows(int n) {
  if (n > 22) return 16;
  if (n > 19) return 14;
  return std::clamp((n - 4) / 2 * 2, 0, 12);
}

// A share of 0 gives short lists and a sixteenth of the table, and a share of 1 all that helps.
Capacity TiledPlan::capacity_at(double share) const {
  const int tile = tile_rows(n_);
  const int rows = n_ % 2 == 0 ? tile / 2 : (tile + 2) / 4 * 2;  // of one parity, at most
  const int odd_columns = padded_size() / 2;
  const std::size_t bases = binomial(rows, rows / 2);
  const std::size_t per_base = bases * (binomial(odd_columns, odd_columns / 2) + kRowAlignment);
  Capacity capacity = lists_at(n_, share);
  capacity.entries = static_cast<std::size_t>(std::ceil(bases * (1 + 15 * share) / 16)) * per_base;
  return capacity;
}

std::size_t TiledPlan::bytes_for(Capacity capacity) const {
  return kernel_bytes(padded_size(), capacity) + capacity.entries * sizeof(std::uint32_t);
}

Capacity TiledPlan::capacity_within(std::size_t bytes) const {
  return largest_capacity([&](double share) { return capacity_at(share); },
                          [&](Capacity capacity) { return bytes_for(capacity) <= bytes; });
}

void TiledPlan::describe(UnitId id, Digest& digest) const {
  const auto add = [&](const Unit& one) {
    for (const Mask lines : {one.core, one.black_rows, one.black_columns}) digest.add(lines);
    for (const std::uint8_t weight : one.weights) digest.add(weight);
  };
  const auto found = unit(id);
  if (!found) return digest.add(0);
  add(*found);
  if (found->has_twin()) add(found->twin());
}

double TiledPlan::effort_of_unit(UnitId id) const {
  const auto found = unit(id);
  if (!found) return 0;
  const int odd_columns = padded_size() / 2;
  const int black = found->black_lines(1);
  const int stored = has(found->black_columns, 0) ? black : odd_columns - black;
  const int tables = found->has_weight() && found->has_twin() ? 2 : 1;
  const double per_entry =
      entry_effort(n_, odd_columns - stored) + tables * entry_effort(n_, stored);
  return per_entry * static_cast<double>(binomial(odd_columns, black)) * found->row_effort();
}

Schedule TiledPlan::schedule(UnitId id) const {
  const auto found = unit(id);
  return found ? schedule_of(*found) : Schedule();
}

Count TiledPlan::recount(UnitId id, Simd /*simd*/, const Stop& stop) const {
  const auto found = unit(id);
  return found ? recount_plainly(*found, stop) : 0;
}

// Measured: 5 at N=18, and 9 to 14 from N=20 to 32.
double TiledPlan::recount_slowdown() const { return n_ < 20 ? 5 : 12; }

// The recount holds one colour's table, and lists whose size is in proportion to it.
std::size_t TiledPlan::recount_bytes() const {
  return Plan::recount_bytes() + capacity_at(1).entries * sizeof(std::uint32_t) * 7 / 4;
}

Footprint TiledPlan::footprint() const {
  return {bytes_for(capacity_at(0)), bytes_for(capacity_at(1))};
}

std::unique_ptr<UnitCounter> TiledPlan::counter(Simd simd, std::size_t bytes) const {
  return std::make_unique<Counter>(*this, simd, capacity_within(bytes));
}

}  // namespace nqueens::colour

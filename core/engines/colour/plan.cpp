#include "core/engines/colour/plan.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/engines/colour/multiplier.hpp"
#include "core/engines/colour/recount.hpp"
#include "core/engines/colour/weights.hpp"
#include "core/plan/branching.hpp"

namespace nqueens::colour {
namespace {

/// A larger tile shares more work, but leaves a smaller core to tell a colouring from its images.
/// These were the fastest at each size; past 16 rows the table would outgrow 256 MB at N=30.
int tile_rows(int n) { return n > 22 ? 16 : n > 19 ? 14 : std::clamp((n - 4) / 2 * 2, 0, 12); }

/// Returns the sets of even columns in the order in which units are dealt. Twins halve the number
/// of units. Shards then stay even only if neighbouring pieces, which go to different shards, take
/// about as long.
std::vector<Mask> order_of_columns(int n, bool twinned) {
  const Mask even = kEvenLines & first_bits(n);
  std::vector<Mask> order{0};
  if (!twinned) {
    while (order.back() != even) order.push_back((order.back() - even) & even);
    return order;
  }
  for (int size = 1; size <= n / 2; ++size) {
    std::vector<Mask> sets = subsets(even, size);
    std::stable_partition(sets.begin(), sets.end(),
                          [&](Mask set) { return set <= twin_columns(set, n); });
    order.insert(order.end(), sets.begin(), sets.end());
  }
  return order;
}

/// A share of 0 gives short lists and a sixteenth of the table, and a share of 1 all that helps.
Capacity capacity_at(int n, double share) {
  const int tile = tile_rows(n);
  const int rows = n % 2 == 0 ? tile / 2 : (tile + 2) / 4 * 2;  // of one parity, at most
  const std::size_t bases = binomial(rows, rows / 2);
  const std::size_t per_base = bases * (binomial(n / 2, n / 4) + kRowAlignment);
  Capacity capacity = lists_at(n, share);
  capacity.entries = static_cast<std::size_t>(std::ceil(bases * (1 + 15 * share) / 16)) * per_base;
  return capacity;
}

std::size_t bytes_for(int n, Capacity capacity) {
  return kernel_bytes(n, capacity) + capacity.entries * sizeof(std::uint32_t);
}

class Counter final : public UnitCounter {
 public:
  Counter(const ColourPlan& plan, Simd simd, Capacity capacity)
      : plan_(plan), multiplier_(plan.size(), simd, capacity) {}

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
  const ColourPlan& plan_;
  Multiplier multiplier_;
};

}  // namespace

Capacity capacity_for(int n, std::size_t bytes) {
  return most_within(n, bytes, capacity_at, bytes_for);
}

ColourPlan::ColourPlan(const Problem& problem, int version, std::optional<int> tile)
    : board_(problem.board()),
      symmetries_(problem.symmetries()),
      colourable_(board_),
      n_(problem.size()),
      twinned_(version >= 2 && problem.is_whole() && n_ % 2 == 0 && n_ > 0),
      column_order_(order_of_columns(n_, twinned_)),
      tile_(tile.value_or(tile_rows(n_))) {
  deal(std::uint64_t{1} << (n_ - tile_ + (n_ + 1) / 2));
}

std::optional<Unit> ColourPlan::unit(UnitId id) const {
  const auto number = number_of(id);
  if (!number) return std::nullopt;
  const int even_columns = (n_ + 1) / 2;
  Unit unit{.board = board_,
            .core = first_bits(n_ - tile_) << tile_ / 2,
            .black_rows = static_cast<Mask>(*number >> even_columns) << tile_ / 2,
            .black_columns = column_order_[*number & first_bits(even_columns)]};
  if (unit.row_sets(0) == 0 || unit.row_sets(1) == 0 ||
      !colourable_.rows.allow(unit.black_rows, unit.core) ||
      !colourable_.columns.allow(unit.black_columns, unit.lines(0))) {
    return std::nullopt;
  }
  if (twinned_ && twin_columns(unit.black_columns, n_) < unit.black_columns) return std::nullopt;
  (twinned_ ? weigh_with_twin : weigh)(unit, symmetries_);
  return unit.has_weight() || unit.has_twin() ? std::optional(unit) : std::nullopt;
}

void ColourPlan::describe(UnitId id, Digest& digest) const {
  const auto add = [&](const Unit& one) {
    for (const Mask lines : {one.core, one.black_rows, one.black_columns}) digest.add(lines);
    for (const std::uint8_t weight : one.weights) digest.add(weight);
  };
  const auto found = unit(id);
  if (!found) return digest.add(0);
  add(*found);
  if (found->has_twin()) add(found->twin());
}

double ColourPlan::effort_of_unit(UnitId id) const {
  const auto found = unit(id);
  if (!found) return 0;
  const int black = found->black_lines(1);
  const int stored = has(found->black_columns, 0) ? black : n_ / 2 - black;
  const int tables = found->has_weight() && found->has_twin() ? 2 : 1;
  const double per_entry = entry_effort(n_, n_ / 2 - stored) + tables * entry_effort(n_, stored);
  return per_entry * static_cast<double>(binomial(n_ / 2, black)) * found->row_effort();
}

Schedule ColourPlan::schedule(UnitId id) const {
  const auto found = unit(id);
  return found ? schedule_of(*found) : Schedule();
}

Count ColourPlan::recount(UnitId id, Simd /*simd*/, const Stop& stop) const {
  const auto found = unit(id);
  return found ? recount_plainly(*found, stop) : 0;
}

// Measured: 5 at N=18, and 9 to 14 from N=20 to 32.
double ColourPlan::recount_slowdown() const { return n_ < 20 ? 5 : 12; }

// The recount holds one colour's table, and lists whose size is in proportion to it.
std::size_t ColourPlan::recount_bytes() const {
  return Plan::recount_bytes() + capacity_at(n_, 1).entries * sizeof(std::uint32_t) * 7 / 4;
}

Footprint ColourPlan::footprint() const {
  return {bytes_for(n_, capacity_at(n_, 0)), bytes_for(n_, capacity_at(n_, 1))};
}

std::unique_ptr<UnitCounter> ColourPlan::counter(Simd simd, std::size_t bytes) const {
  return std::make_unique<Counter>(*this, simd, capacity_for(n_, bytes));
}

// Each colouring costs two table entries. An entry takes about 3 ns, and 1/3 ns more for each
// placement that it counts. The placements are about the square root of the colouring's solutions.
// A board that fixes some lines' colours leaves vector lanes idle, and takes half as long again.
double forecast(const Problem& problem) {
  const int n = problem.size();
  const Colourable colourable(problem.board());
  double colourings = 0;
  for (int even = 0; even <= (n + 1) / 2; ++even) {
    double ways = 1;
    for (const Colourable::Axis lines : {colourable.rows, colourable.columns}) {
      for (const int parity : {0, 1}) {
        const Mask black = lines.black & kEvenLines << parity;
        ways *= static_cast<double>(
            binomial(std::popcount(black & lines.white),
                     even - parity * (n % 2) - std::popcount(black & ~lines.white)));
      }
    }
    colourings += ways;
  }
  const double solutions = estimate_tree(problem.board(), tightest_line).solutions;
  const double entries = 2 * colourings / std::pow(std::popcount(problem.symmetries()), 0.85);
  const double units = std::ldexp(1, n - tile_rows(n) + (n + 1) / 2);
  return 0.01 + 1e-7 * units + 1.5e-9 * entries * (3 + std::sqrt(solutions / (colourings + 1)) / 3);
}

}  // namespace nqueens::colour

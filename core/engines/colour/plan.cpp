#include "core/engines/colour/plan.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/engines/colour/weights.hpp"
#include "core/plan/branching.hpp"

namespace nqueens::colour {
namespace {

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

}  // namespace

bool has_twins(const Problem& problem) {
  return problem.is_whole() && problem.size() % 2 == 0 && problem.size() > 0;
}

ColourPlan::ColourPlan(const Problem& problem, int version, std::optional<int> tile)
    : TiledPlan(problem.size(), /*padding=*/0),
      board_(problem.board()),
      symmetries_(problem.symmetries()),
      colourable_(board_),
      twinned_(version >= 2 && has_twins(problem)),
      column_order_(order_of_columns(size(), twinned_)),
      tile_(tile.value_or(tile_rows(size()))) {
  deal(std::uint64_t{1} << (size() - tile_ + (size() + 1) / 2));
}

std::optional<Unit> ColourPlan::unit(UnitId id) const {
  const auto number = number_of(id);
  if (!number) return std::nullopt;
  const int n = size();
  const int even_columns = (n + 1) / 2;
  Unit unit{.board = board_,
            .core = first_bits(n - tile_) << tile_ / 2,
            .black_rows = static_cast<Mask>(*number >> even_columns) << tile_ / 2,
            .black_columns = column_order_[*number & first_bits(even_columns)]};
  if (!unit.can_be_coloured(colourable_)) return std::nullopt;
  if (twinned_ && twin_columns(unit.black_columns, n) < unit.black_columns) return std::nullopt;
  if (twinned_) {
    weigh_with_twin(unit, symmetries_);
  } else {
    weigh(unit, symmetries_);
  }
  return unit.has_weight() || unit.has_twin() ? std::optional(unit) : std::nullopt;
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

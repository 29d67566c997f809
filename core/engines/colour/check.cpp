#include "core/engines/colour/check.hpp"

#include <cstdlib>

#include "core/engines/colour/multiplier.hpp"
#include "core/engines/colour/recount.hpp"

namespace nqueens::colour {
namespace {

Mask random_subset(Mask lines, int size, Random& random) {
  Mask subset = 0;
  while (std::popcount(subset) < size && subset != lines)
    subset |= bit(random_member(lines ^ subset, random));
  return subset;
}

}  // namespace

Unit narrow_unit(const ColourPlan& plan, int open, Random& random) {
  const int n = plan.size();
  for (;;) {
    auto unit = plan.unit(random() % plan.units());
    if (!unit || std::abs(4 * unit->black_lines(1) - n) > 3) continue;
    const Mask odd_columns = random_subset(unit->lines(1), unit->black_lines(1), random);
    if (unit->weight(odd_set(odd_columns)) == 0) continue;
    if (n % 2 == 0 && unit->twin().weight(odd_set(twin_columns(odd_columns, n))) == 0) continue;
    const auto half_and_half = [&](Mask black, Mask lines) {
      const Mask some_black = random_subset(lines & black, open / 2, random);
      return some_black | random_subset(lines & ~black, open - open / 2, random);
    };
    const Mask columns = unit->black_columns | odd_columns;
    const Mask open_columns = half_and_half(columns, unit->lines(1));
    Mask rows = unit->black_rows, open_rows = 0;
    for (const int parity : {0, 1}) {
      const Mask tile = unit->lines(parity) & ~unit->core;
      rows |= random_subset(tile, unit->black_tile_rows(parity), random);
      open_rows |= half_and_half(rows, tile);
    }
    for (int row = 0; row < n; ++row) {
      unit->board.restrict_row(row, open_columns | ~(squares_of(true, row) ^ columns));
      if (!has(open_rows, row)) unit->board.restrict_row(row, squares_of(has(rows, row), row));
    }
    return *unit;
  }
}

// So little room makes the kernel take its lists in parts, and its table in rounds.
bool is_sound(Simd simd, int n) {
  Random random(n);
  const ColourPlan plan(n);
  Multiplier multiplier(n, simd, {.placements = 4096, .entries = 256});
  for (Count expected; expected == 0;) {
    const Unit unit = narrow_unit(plan, n <= 24 ? 4 : 2, random);
    expected = recount_plainly(unit);
    if (multiplier.count(unit) != expected) return false;
  }
  return true;
}

}  // namespace nqueens::colour

#include "core/engines/colour/check.hpp"

#include <cstdlib>

#include "core/engines/colour/chain.hpp"
#include "core/engines/colour/multiplier.hpp"
#include "core/engines/colour/odd_plan.hpp"
#include "core/engines/colour/recount.hpp"

namespace nqueens::colour {
namespace {

/// Fixes the colour of every row, except the end rows and the `open` rows nearest to them.
void give_rows(RingUnit& unit, int open, Random& random) {
  const int n = unit.n;
  const Box first = unit.boxes.front();
  Mask black = first.black_rows;
  for (const int parity : {0, 1}) {
    const Unit alone = unit.alone(first);
    black |=
        random_subset(alone.lines(parity) & ~alone.core, alone.black_tile_rows(parity), random);
  }
  const Mask given = unit.given_rows | (first_bits(n - open) & ~first_bits(open + 1));
  for (Box& box : unit.boxes) {
    const Mask own = box.flip == first.flip ? black : flipped(black, n);
    box.black_rows |= own & given & ~unit.given_rows;
  }
  unit.given_rows = given;
}

// The capacity is so small that the kernel must also take its lists in parts, and its table in
// rounds.
bool has_sound_kernel(const TiledPlan& plan, Simd simd) {
  const int n = plan.size();
  Random random(n);
  Multiplier multiplier(plan.padded_size(), simd,
                        {.placements = 4096, .entries = 256, .siblings = lists_at(n, 1).siblings});
  for (Count expected; expected == 0;) {
    const Unit unit = narrow_unit(plan, n <= 24 ? 4 : 2, random);
    expected = recount_plainly(unit);
    if (multiplier.count(unit) != expected) return false;
  }
  return true;
}

}  // namespace

Unit narrow_unit(const TiledPlan& plan, int open, Random& random) {
  const int n = plan.size();
  for (;;) {
    auto unit = plan.unit(random() % plan.units());
    const bool is_balanced = unit && std::abs(4 * unit->black_lines(1) - n) <= 3;
    if (!is_balanced) continue;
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
    for (int row = unit->padding; row < plan.padded_size(); ++row) {
      unit->board.restrict_row(row, open_columns | ~(squares_of(true, row) ^ columns));
      if (!has(open_rows, row)) unit->board.restrict_row(row, squares_of(has(rows, row), row));
    }
    return *unit;
  }
}

RingUnit narrow_unit(const RingPlan& plan, int cuts, int open, Random& random) {
  const int n = plan.size(), half = n / 2;
  for (;;) {
    auto unit = plan.unit(random() % plan.units());
    if (!unit || unit->lines_of(true) != half / 2) continue;
    const int first = unit->boxes[random() % unit->boxes.size()].cut, last = first + cuts - 1;
    std::erase_if(unit->boxes, [&](const Box& box) { return box.cut < first || box.cut > last; });
    if (unit->boxes.back().cut != last) continue;
    give_rows(*unit, open, random);

    // In the next three masks, bit i stands for the ring's odd column first / 2 + i. The pattern
    // repeats round the ring.
    const Mask moved = first_bits(last / 2 - first / 2);
    const Mask loose = moved | random_subset(first_bits(half) ^ moved, 1 + open, random);
    const Mask black = random_subset(first_bits(half), half / 2, random);
    unit->weight = [=, boxes = unit->boxes, seed = random()](std::size_t index, OddSet odd) {
      const int cut = boxes[index].cut;
      const auto in_window = [&](Mask set) { return (set | set << half) >> (cut / 2 - first / 2); };
      const Mask strays = (cut % 2 == 0 ? odd : reversed(odd, half)) ^ in_window(black);
      if ((strays & ~in_window(loose) & first_bits(half)) != 0) return 0U;
      return static_cast<unsigned>(1 + ((index + (odd << 8)) * (seed | 1) >> 32) % 840);
    };
    return *unit;
  }
}

bool is_sound(Simd simd, int n) { return has_sound_kernel(ColourPlan(n), simd); }
bool is_odd_plan_sound(Simd simd, int n) { return has_sound_kernel(OddPlan(n), simd); }

bool is_ring_sound(Simd simd, int n) {
  if (n % 2 != 0) return is_sound(simd, n);
  Random random(n);
  const RingPlan plan(n);
  constexpr int kWindows = 2;
  Chain chain(n, simd,
              {.placements = 4096,
               .entries = 2 * kMostEvenSets * longest_row(n, kWindows),
               .windows = kWindows,
               .siblings = lists_at(n, 1).siblings});
  for (Count expected; expected == 0;) {
    const RingUnit unit = narrow_unit(plan, 3, n <= 24 ? 2 : 0, random);
    expected = recount_plainly(unit);
    if (chain.count(unit) != expected) return false;
  }
  return true;
}

}  // namespace nqueens::colour

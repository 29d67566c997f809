// The schedule of a unit of the ring plan: a product for each of its boxes.
//
// From one cut to the next, one column moves from one end of the board to the other. If it is an
// odd column, both colours keep their bases. If it is even, one of them does. So each colour's
// boxes fall into stretches with the same base columns, and one table serves a stretch.
//
//     cut      0   1   2   3   4   5   6
//     black   [---|-------|---------------]
//     white   [-------------------|-------]
//
// The stretches of the two colours overlap like bricks. So the other colour's next table is
// multiplied by the stored one, and takes its place if it reaches further.
#include <algorithm>

#include "core/engines/colour/schedule.hpp"

namespace nqueens::colour {
namespace {

/// The rows of one parity on which a box lies.
Mask rows_under(const Box& box, int n, int parity) {
  return first_bits(n) << (box.flip ? 1 : 0) & kEvenLines << parity;
}

/// Black's sets of rows of one parity in a box, as the ring has them.
std::vector<Mask> black_row_sets(const RingUnit& unit, const Box& box, int parity) {
  const Mask lines = first_bits(unit.n) & kEvenLines << parity;
  const Mask given = lines & unit.given_rows & box.black_rows;
  std::vector<Mask> sets =
      subsets(lines & ~unit.given_rows, unit.lines_of(true) - std::popcount(given));
  for (Mask& set : sets) set = box.on_ring(set | given, unit.n);
  return sets;
}

void sort_distinct(std::vector<Mask>& sets) {
  std::ranges::sort(sets);
  sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
}

/// The index of a set in a sorted list, or the length of the list.
std::uint16_t index_in(std::span<const Mask> sets, Mask set) {
  const auto at = std::ranges::lower_bound(sets, set);
  return at != sets.end() && *at == set ? at - sets.begin() : sets.size();
}

class RingScheduler {
 public:
  RingScheduler(const RingUnit& unit, Frame frame, std::span<const Mask> round)
      : unit_(unit), frame_(frame), half_(unit.n / 2) {
    const std::vector<OddSet> odd_sets = subsets(first_bits(half_), unit.lines_of(true));
    for (std::size_t index = 0; index < unit.boxes.size(); ++index) {
      const Box& box = unit.boxes[index];
      Lines& lines = lines_.emplace_back(
          Lines{box, {black_row_sets(unit, box, 0), black_row_sets(unit, box, 1)}});
      std::erase_if(lines.rows[1],
                    [&](Mask rows) { return !std::ranges::binary_search(round, rows); });
      for (const OddSet odd : odd_sets) {
        const unsigned weight = unit.weight(index, box.cut % 2 == 0 ? odd : reversed(odd, half_));
        if (weight != 0) lines.columns.emplace_back(odd, weight);
      }
    }
  }

  [[nodiscard]] Schedule schedule() const {
    Schedule steps;
    Stretch stored;
    for (std::size_t next = 0; next < lines_.size();) {
      Stretch fresh = stretch_from(!stored.black, next);
      const std::size_t shared_end = std::max(next, std::min(fresh.end, stored.end));
      const bool stays = fresh.end > stored.end;
      fresh.table.stays = stays;
      if (fresh.table.entries() != 0) {
        Step& step = steps.emplace_back(fresh.table);
        for (; next < shared_end && stored.table.entries() != 0; ++next)
          step.products.push_back(product_of(lines_[next], fresh, stored));
      }
      next = shared_end;
      if (stays) stored = std::move(fresh);
    }
    return steps;
  }

 private:
  /// What black may have in a box. White has the other lines.
  struct Lines {
    Box box;
    std::array<std::vector<Mask>, 2> rows;                           ///< by parity
    std::vector<std::pair<std::uint16_t, std::uint16_t>> columns{};  ///< odd ones, with weights
  };

  /// The boxes before `end` in which one colour has the same base columns.
  struct Stretch {
    bool black = false;
    int origin = 0;  ///< the ring's odd column at which its table starts
    std::size_t end = 0;
    Step table{};
    std::vector<std::uint16_t> places{};  ///< of each set of columns in the table
  };

  /// A colour's even columns in a box. Bit i stands for column 2i of the ring.
  [[nodiscard]] std::uint64_t evens_on_ring(const Box& box, bool black) const {
    const OddSet own = black ? box.black_evens : first_bits(half_) ^ box.black_evens;
    return std::uint64_t{box.cut % 2 == 0 ? own : reversed(own, half_)} << (box.cut + 1) / 2;
  }

  /// These turn black's lines in a box into those of a stretch's table.
  [[nodiscard]] Mask rows_in(const Stretch& stretch, const Box& box, int parity, Mask rows) const {
    return stretch.black ? rows : rows ^ rows_under(box, unit_.n, parity);
  }
  [[nodiscard]] OddSet columns_in(const Stretch& stretch, const Box& box, OddSet odd) const {
    return (stretch.black ? odd : odd ^ first_bits(half_)) << (box.cut / 2 - stretch.origin);
  }

  [[nodiscard]] Stretch stretch_from(bool black, std::size_t first) const {
    const Box& own = lines_[first].box;
    Stretch stretch{black, own.cut / 2, first, {Board(frame_.rows)}};
    Step& table = stretch.table;
    for (const int i : Bits(evens_on_ring(own, black) >> stretch.origin))
      table.base_columns |= bit(2 * i);
    for (; stretch.end < lines_.size(); ++stretch.end) {
      const auto& [box, rows, columns] = lines_[stretch.end];
      const int odd_columns = half_ + box.cut / 2 - stretch.origin;
      const bool fits_frame = odd_columns <= frame_.odd_columns();
      const bool has_same_base = evens_on_ring(box, black) == evens_on_ring(own, black);
      if (!fits_frame || !has_same_base) break;
      for (const int parity : {0, 1}) {
        std::vector<Mask>& sets = (parity == 0) == black ? table.bases : table.tails;
        for (const Mask set : rows[parity]) sets.push_back(rows_in(stretch, box, parity, set));
      }
      stretch.places.resize(bit(odd_columns));
      for (const auto& [odd, weight] : columns) stretch.places[columns_in(stretch, box, odd)] = 1;
    }
    sort_distinct(table.bases);
    sort_distinct(table.tails);
    std::erase_if(table.bases, [&](Mask rows) { return !unit_.keeps(rows); });
    for (OddSet columns = 0; columns < stretch.places.size(); ++columns) {
      if (stretch.places[columns] != 0) table.columns.push_back(columns);
    }
    // White's sets fall as their complements rise, so a product's places rise in both tables.
    if (!black) std::ranges::reverse(table.columns);
    for (std::size_t i = 0; i < table.columns.size(); ++i) stretch.places[table.columns[i]] = i;
    return stretch;
  }

  [[nodiscard]] Product product_of(const Lines& lines, const Stretch& fresh,
                                   const Stretch& stored) const {
    const auto match = [&](int parity, std::span<const Mask> own, std::span<const Mask> other) {
      std::vector<Product::Match> matches;
      for (const Mask rows : lines.rows[parity]) {
        const Product::Match both{index_in(own, rows_in(fresh, lines.box, parity, rows)),
                                  index_in(other, rows_in(stored, lines.box, parity, rows))};
        // A stride leaves out some bases.
        if (both.own < own.size() && both.stored < other.size()) matches.push_back(both);
      }
      return matches;
    };
    const int parity = fresh.black ? 0 : 1;  // of its base rows
    Product product{match(parity, fresh.table.bases, stored.table.tails),
                    match(1 - parity, fresh.table.tails, stored.table.bases)};
    product.columns.reserve(lines.columns.size());
    for (const auto& [odd, weight] : lines.columns) {
      product.columns.push_back({fresh.places[columns_in(fresh, lines.box, odd)],
                                 stored.places[columns_in(stored, lines.box, odd)], weight});
    }
    return product;
  }

  const RingUnit& unit_;
  Frame frame_;
  int half_;
  std::vector<Lines> lines_;  ///< by box
};

}  // namespace

// A board of 32 leaves no room for another row or column, so its boxes share no tables.
Frame ring_frame(int n, int windows) {
  return n == kLargestBoard ? Frame(n) : Frame(n, n + 1, n + std::max(1, 2 * (windows - 1)));
}

std::size_t most_column_sets(Frame frame) {
  const int half = frame.n / 2;
  return binomial(half, half / 2) +
         (frame.odd_columns() - half) * binomial(half - 1, (half - 1) / 2);
}

std::vector<std::vector<Mask>> rounds_of(const RingUnit& unit, std::size_t most_sets) {
  std::vector<Mask> sets;
  for (Box box : unit.boxes) {
    box.flip = box.flip && unit.n < kLargestBoard;
    for (const Mask rows : black_row_sets(unit, box, 1)) sets.push_back(rows);
  }
  sort_distinct(sets);
  std::vector<std::vector<Mask>> rounds((sets.size() + most_sets - 1) / most_sets);
  for (std::size_t i = 0; i < sets.size(); ++i)
    rounds[i * rounds.size() / sets.size()].push_back(sets[i]);
  return rounds;
}

Schedule schedule_of(const RingUnit& unit, Frame frame, std::span<const Mask> round) {
  if (unit.n < kLargestBoard) return RingScheduler(unit, frame, round).schedule();
  Schedule steps;
  for (std::size_t index = 0; index < unit.boxes.size(); ++index) {
    const Box& box = unit.boxes[index];
    const auto weight = [&](std::size_t /*box*/, OddSet odd) { return unit.weight(index, odd); };
    const RingUnit alone{unit.n, unit.given_rows, {{box.black_rows, box.black_evens}}, weight};
    std::ranges::move(RingScheduler(alone, frame, round).schedule(), std::back_inserter(steps));
  }
  return steps;
}

}  // namespace nqueens::colour

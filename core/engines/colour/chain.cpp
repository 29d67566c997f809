#include "core/engines/colour/chain.hpp"

#include <algorithm>
#include <cassert>

#include "core/basics/cpu_time.hpp"

namespace nqueens::colour {
namespace {

/// A count times a weight of up to 840 must fit a word.
constexpr int kCountBits = 22;

/// The rows of one parity on which a box lies.
Mask rows_under(const Box& box, int n, int parity) {
  return first_bits(n) << (box.flip ? 1 : 0) & kEvenLines << parity;
}

/// The sets of rows of one parity that a colour may have in a box, as the ring has them.
std::vector<Mask> row_sets(const RingUnit& unit, const Box& box, bool black, int parity) {
  const Mask lines = first_bits(unit.n) & kEvenLines << parity;
  const Mask given = lines & unit.given_rows & (black ? box.black_rows : ~box.black_rows);
  std::vector<Mask> sets =
      subsets(lines & ~unit.given_rows, unit.lines_of(black) - std::popcount(given));
  for (Mask& set : sets) set = box.on_ring(set | given, unit.n);
  return sets;
}

/// A colour's even columns in a box. Bit i stands for column 2i of the ring.
std::uint64_t evens_on_ring(const Box& box, int n, bool black) {
  const OddSet own = black ? box.black_evens : first_bits(n / 2) ^ box.black_evens;
  return std::uint64_t{box.cut % 2 == 0 ? own : reversed(own, n / 2)} << (box.cut + 1) / 2;
}

void sort_distinct(std::vector<Mask>& sets) {
  std::ranges::sort(sets);
  sets.erase(std::unique(sets.begin(), sets.end()), sets.end());
}

/// The index of a set in a sorted list, or the length of the list.
std::size_t index_in(std::span<const Mask> sets, Mask set) {
  const auto at = std::ranges::lower_bound(sets, set);
  return at != sets.end() && *at == set ? at - sets.begin() : sets.size();
}

/// Returns the weights without any whole vectors of zeros at their start and end.
std::span<const std::uint32_t> trimmed(std::span<const std::uint32_t> weights) {
  const auto is_zero = [](auto some) { return std::ranges::max(some) == 0; };
  while (!weights.empty() && is_zero(weights.first(kRowAlignment)))
    weights = weights.subspan(kRowAlignment);
  while (!weights.empty() && is_zero(weights.last(kRowAlignment)))
    weights = weights.first(weights.size() - kRowAlignment);
  return weights;
}

/// Makes one box into a unit of its own, placed at the start of the ring.
RingUnit only_box(const RingUnit& unit, std::size_t index) {
  const Box& box = unit.boxes[index];
  return {unit.n,
          unit.given_rows,
          {{box.black_rows, box.black_evens}},
          [&unit, index](std::size_t, OddSet odd) { return unit.weight(index, odd); }};
}

}  // namespace

/// A run is a range of boxes, from `first` to before `end`, in which one colour has the same base
/// columns. It has one table, indexed by base rows, tail rows and tail columns.
struct Chain::Run {
  bool black = false;
  std::size_t first = 0, end = 0;
  Mask base_columns = 0;
  std::vector<Mask> bases{}, tails{};

  /// The sets of tail columns. Black's are in rising order and white's in falling order, so that a
  /// set and its complement come at the same place among those of one box.
  std::vector<OddSet> columns{};

  /// For each box, a weight for each set of columns, or 0 for one that is not the box's.
  std::vector<std::vector<std::uint32_t>> weights{};

  [[nodiscard]] std::size_t row() const {
    return (columns.size() + kRowAlignment - 1) / kRowAlignment * kRowAlignment;
  }
  [[nodiscard]] std::size_t per_base() const { return tails.size() * row(); }
  [[nodiscard]] bool is_empty() const { return bases.size() * per_base() == 0; }
};

/// Says which rows of the new table are multiplied by which rows of the stored one, for one box.
/// They match when one colour's base rows are the complement of the other's tail rows.
struct Chain::Product {
  static constexpr std::size_t kNone = SIZE_MAX;

  Product(const RingUnit& unit, std::size_t index, const Run& fresh, const Run& stored)
      : weights(trimmed(fresh.weights[index - fresh.first])),
        stored_weights(trimmed(stored.weights[index - stored.first])),
        of_base(fresh.bases.size(), kNone) {
    const Box& box = unit.boxes[index];
    const std::size_t own_start = weights.data() - fresh.weights[index - fresh.first].data();
    const std::size_t start = stored_weights.data() - stored.weights[index - stored.first].data();
    const int parity = fresh.black ? 0 : 1;  // of its base rows
    for (const Mask rows : row_sets(unit, box, fresh.black, parity)) {
      const std::size_t base = index_in(fresh.bases, rows);
      if (base == fresh.bases.size()) continue;  // it is in another round
      of_base[base] = stored.row() * index_in(stored.tails, rows ^ rows_under(box, unit.n, parity));
    }
    for (const Mask rows : row_sets(unit, box, fresh.black, 1 - parity)) {
      const std::size_t tail = index_in(fresh.tails, rows);
      const std::size_t base = index_in(stored.bases, rows ^ rows_under(box, unit.n, 1 - parity));
      if (tail < fresh.tails.size() && base < stored.bases.size())
        of_tails.emplace_back(own_start + fresh.row() * tail, start + stored.per_base() * base);
    }
  }

  std::span<const std::uint32_t> weights, stored_weights;

  /// The stored row starts at the sum of an offset for the base and one for the tail. Each tail has
  /// the offset of its own row, too.
  std::vector<std::size_t> of_base;
  std::vector<std::pair<std::size_t, std::size_t>> of_tails;
};

// A board of 32 leaves no room for another row or column, so its boxes are counted one by one.
Frame ring_frame(int n, int windows) {
  return n == kLargestBoard ? Frame(n) : Frame(n, n + 1, n + std::max(1, 2 * (windows - 1)));
}

std::size_t longest_row(int n, int windows) {
  const int half = n / 2;
  return binomial(half, half / 2) + (windows - 1) * binomial(half - 1, (half - 1) / 2) +
         kRowAlignment;
}

Chain::Chain(int n, Simd simd, Capacity capacity)
    : frame_(ring_frame(n, capacity.windows)),
      windows_(frame_.odd_columns() - n / 2 + 1),
      board_(frame_.rows),
      tables_{Buffer<std::uint32_t>(capacity.entries / 2),
              Buffer<std::uint32_t>(capacity.entries / 2)},
      ones_(longest_row(n, windows_), 1) {
  capacity.entry_bits = std::min(capacity.entry_bits, kCountBits);
  kernel_ = make_kernel(simd, frame_, capacity);
  for (int size = 0; size <= n / 2; ++size) odd_sets_.push_back(subsets(first_bits(n / 2), size));
}

std::vector<std::vector<Mask>> Chain::rounds_of(const RingUnit& unit) const {
  std::vector<Mask> sets;
  for (const Box& box : unit.boxes) {
    for (const Mask rows : row_sets(unit, box, /*black=*/true, 1)) sets.push_back(rows);
  }
  sort_distinct(sets);
  const std::size_t most = tables_[0].capacity() / kMostEvenSets / ones_.size();
  assert(most > 0);
  std::vector<std::vector<Mask>> rounds((sets.size() + most - 1) / most);
  for (std::size_t i = 0; i < sets.size(); ++i)
    rounds[i * rounds.size() / sets.size()].push_back(sets[i]);
  return rounds;
}

bool Chain::can_share(const RingUnit& unit) const {
  const Box& first = unit.boxes.front();
  return frame_.rows > unit.n || (unit.boxes.size() == 1 && first.cut == 0 && !first.flip);
}

std::size_t Chain::end_of_run(const RingUnit& unit, bool black, std::size_t first) const {
  const Box& own = unit.boxes[first];
  const auto other =
      std::find_if(unit.boxes.begin() + first, unit.boxes.end(), [&](const Box& box) {
        return box.cut / 2 - own.cut / 2 >= windows_ ||
               evens_on_ring(box, unit.n, black) != evens_on_ring(own, unit.n, black);
      });
  return other - unit.boxes.begin();
}

Chain::Run Chain::run_from(const RingUnit& unit, bool black, std::size_t first,
                           std::span<const Mask> round) const {
  const int n = unit.n, origin = unit.boxes[first].cut / 2;
  Run run{black, first, end_of_run(unit, black, first)};
  for (const int i : Bits(evens_on_ring(unit.boxes[first], n, black) >> origin))
    run.base_columns |= bit(2 * i);

  std::vector<Mask>& evens = black ? run.bases : run.tails;
  std::vector<Mask>& odds = black ? run.tails : run.bases;
  const OddSet from_black = black ? 0 : first_bits(n / 2);  // white has the other odd columns
  std::vector<std::vector<std::pair<OddSet, unsigned>>> weighed(run.end - first);
  std::vector<std::uint32_t> place(bit(n / 2 + unit.boxes[run.end - 1].cut / 2 - origin));
  for (std::size_t index = first; index < run.end; ++index) {
    const Box& box = unit.boxes[index];
    for (const Mask rows : row_sets(unit, box, black, 0)) evens.push_back(rows);
    const Mask to_black = black ? 0 : rows_under(box, n, 1);
    for (const Mask rows : row_sets(unit, box, black, 1)) {
      if (std::ranges::binary_search(round, rows ^ to_black)) odds.push_back(rows);
    }
    for (const OddSet odd : odd_sets_[unit.lines_of(true)]) {
      const unsigned weight = unit.weight(index, box.cut % 2 == 0 ? odd : reversed(odd, n / 2));
      const OddSet own = (odd ^ from_black) << (box.cut / 2 - origin);
      if (weight == 0) continue;
      weighed[index - first].emplace_back(own, weight);
      place[own] = 1;
    }
  }
  sort_distinct(evens);
  sort_distinct(odds);
  std::erase_if(run.bases, [&](Mask rows) { return !unit.keeps(rows); });
  for (OddSet columns = 0; columns < place.size(); ++columns) {
    if (place[columns] != 0) run.columns.push_back(columns);
  }
  if (!black) std::ranges::reverse(run.columns);
  for (std::uint32_t i = 0; i < run.columns.size(); ++i) place[run.columns[i]] = i;
  for (const auto& of_box : weighed) {
    std::vector<std::uint32_t>& weights = run.weights.emplace_back(run.row());
    for (const auto& [columns, weight] : of_box) weights[place[columns]] = weight;
  }
  return run;
}

Count Chain::tabulate(const Run& run, std::size_t base, std::uint32_t* table,
                      std::span<const Product> products, const Stop& stop) {
  std::fill_n(table, run.per_base(), 0);
  kernel_->tabulate(run.bases[base], ones_.data(), {table, run.row()}, stop);
  Count sum;
  for (const Product& product : products) {
    if (product.of_base[base] == Product::kNone) continue;
    const std::uint32_t* const rows = tables_[0].data() + product.of_base[base];
    for (std::size_t i = 0, size = product.of_tails.size(); i < size; ++i) {
      const auto [own, other] = product.of_tails[i];
      const std::size_t next = product.of_tails[std::min(i + 1, size - 1)].second;
      sum += kernel_->product({table + own, product.weights},
                              {rows + other, product.stored_weights, rows + next});
    }
  }
  return sum;
}

Count Chain::count_round(const RingUnit& unit, std::span<const Mask> round, const Stop& stop) {
  Count total;
  Run stored;
  for (std::size_t next = 0; next < unit.boxes.size();) {
    Run fresh = run_from(unit, !stored.black, next, round);
    const std::size_t shared_end = std::max(next, std::min(fresh.end, stored.end));
    const bool stays = fresh.end > stored.end;
    if (!fresh.is_empty()) {
      assert(fresh.bases.size() * fresh.per_base() <= tables_[0].capacity());
      std::vector<Product> products;
      for (std::size_t index = next; index < shared_end && !stored.is_empty(); ++index)
        products.emplace_back(unit, index, fresh, stored);
      const Task task{&board_, fresh.base_columns, fresh.tails, fresh.columns};
      kernel_->prepare(task);
      for (std::size_t base = 0; base < fresh.bases.size(); ++base) {
        std::uint32_t* const table = tables_[1].data() + (stays ? base * fresh.per_base() : 0);
        total += tabulate(fresh, base, table, products, stop);
      }
    }
    next = shared_end;
    if (stays) {
      stored = std::move(fresh);
      std::swap(tables_[0], tables_[1]);
    }
  }
  return total;
}

Count Chain::count(const RingUnit& unit, const Stop& stop) {
  Count total;
  if (!can_share(unit)) {
    for (std::size_t i = 0; i < unit.boxes.size(); ++i) total += count(only_box(unit, i), stop);
    return total;
  }
  for (const std::vector<Mask>& round : rounds_of(unit)) total += count_round(unit, round, stop);
  return total;
}

double Chain::time(const RingUnit& unit, Random& random, const Stop& stop) {
  if (!can_share(unit)) {
    return static_cast<double>(unit.boxes.size()) *
           time(only_box(unit, random() % unit.boxes.size()), random, stop);
  }
  // Only one run is timed. It is drawn with a chance in proportion to its modelled time, and its
  // measured time is scaled up by that chance.
  std::vector<std::pair<bool, std::size_t>> starts;
  std::vector<double> efforts;
  double effort = 0;
  for (const bool black : {false, true}) {
    for (std::size_t first = 0, end = 0; first < unit.boxes.size(); first = end) {
      end = end_of_run(unit, black, first);
      const int windows = unit.boxes[end - 1].cut / 2 - unit.boxes[first].cut / 2 + 1;
      starts.emplace_back(black, first);
      effort += efforts.emplace_back((1 + windows) * entry_effort(unit.n, unit.lines_of(black)));
    }
  }
  const std::size_t drawn =
      std::discrete_distribution<std::size_t>(efforts.begin(), efforts.end())(random);
  const auto [black, first] = starts[drawn];
  const auto rounds = rounds_of(unit);
  const double start = thread_cpu_seconds();
  const Run run = run_from(unit, black, first, rounds[random() % rounds.size()]);
  double seconds = thread_cpu_seconds() - start;
  if (!run.is_empty()) seconds += time_table(unit, run, random, stop);
  return seconds * static_cast<double>(rounds.size()) * effort / efforts[drawn];
}

double Chain::time_table(const RingUnit& unit, const Run& run, Random& random, const Stop& stop) {
  const Task task{&board_, run.base_columns, run.tails, run.columns};
  kernel_->prepare(task);  // a count has met this family of rows before, and kept its cover
  const double start = thread_cpu_seconds();
  kernel_->prepare(task);
  const double prepared = thread_cpu_seconds();
  // The first base runs on a cold cache. Small boards have quick bases, so they time several.
  const int bases = frame_.n < 26 ? 8 : frame_.n < 28 ? 2 : 1;
  for (int i = 0; i < bases; ++i)
    tabulate(run, random() % run.bases.size(), tables_[1].data(), {}, stop);
  const double made = thread_cpu_seconds();
  // A product takes as long whatever the entries are, so the table is timed against itself.
  for (std::size_t tail = 0; tail < run.tails.size(); ++tail) {
    const Factor row{tables_[1].data() + tail * run.row(), trimmed(run.weights.front())};
    kernel_->product(row, row);
  }
  const double product = (thread_cpu_seconds() - made) / static_cast<double>(run.tails.size());
  double seconds = prepared - start + (made - prepared) / bases * run.bases.size();
  for (std::size_t index = run.first; index < run.end; ++index) {
    const Unit box = unit.alone(unit.boxes[index]);
    seconds += product * box.row_sets(0) * box.row_sets(1) / 2;  // the other half is its partner's
  }
  return seconds;
}

}  // namespace nqueens::colour

#include "core/colour/recount.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <span>
#include <stdexcept>
#include <utility>

namespace nqueens::colour {
namespace {

/// Some queens of one colour. `columns` is those still free of the parity being filled, and the
/// diagonals are numbered so that a shift lines them up with those columns.
struct Partial {
  Mask falling, rising, columns;
};

/// A count for each set of odd columns that the queens leave free.
using Counts = std::vector<std::uint64_t>;

/// Takes partial placements through the rows a batch at a time, since a search that branched on
/// each one would spend its time on mispredictions.
class Enumerator {
 public:
  /// A search ends by showing the placements on a set of rows, or by adding to that set's counts.
  using Visitor = std::function<void(Mask rows, std::span<const Partial>)>;
  using Tally = std::function<Counts&(Mask rows)>;

  Enumerator(const Board& board, bool black, int column_parity, const Stop& stop)
      : board_(board), black_(black), parity_(column_parity), stop_(stop) {}

  /// Adds queens in all the `given` rows and any `more` of the `optional` ones, in every way.
  template <class End>
  void run(std::span<const Partial> start, Mask given, Mask optional, int more, const End& end) {
    std::vector<int> order;
    for (const Mask rows : {given, optional}) {
      const auto first = std::ssize(order);
      for (const int row : Bits(rows)) order.push_back(row);
      std::ranges::stable_sort(order.begin() + first, order.end(), {},
                               [&](int row) { return std::abs(2 * row + 1 - board_.size()); });
    }
    queens_ = std::popcount(given) + more;
    given_ = given;
    if (queens_ == 0) return finish(start, end);
    step(start, order, 0, end);
  }

 private:
  static constexpr std::size_t kBatch = 512;

  static void finish(std::span<const Partial> partials, const Visitor& visit) {
    visit(0, partials);
  }
  static void finish(std::span<const Partial> partials, const Tally& tally) {
    tally(0)[partials.front().columns] += partials.size();
  }

  template <class End>
  void step(std::span<const Partial> partials, std::span<const int> order, Mask rows,
            const End& end) {
    const int left = queens_ - std::popcount(rows);
    for (std::size_t at = 0; at < partials.size(); at += kBatch) {
      stop_.check();
      const auto batch = partials.subspan(at, std::min(kBatch, partials.size() - at));
      for (auto rest = order; std::ssize(rest) >= left; rest = rest.subspan(1)) {
        const int row = rest.front();
        if (left > 1) {
          step(children_of(batch, row, levels_[left - 1]), rest.subspan(1), rows | bit(row), end);
        } else {
          last_step(batch, row, rows | bit(row), end);
        }
        if (has(given_, row)) break;
      }
    }
  }

  void last_step(std::span<const Partial> parents, int row, Mask rows, const Visitor& visit) {
    if (const auto children = children_of(parents, row, levels_[0]); !children.empty())
      visit(rows, children);
  }

  void last_step(std::span<const Partial> parents, int row, Mask rows, const Tally& tally) const {
    std::uint64_t* const counts = tally(rows).data();
    for_each_queen(
        parents, row, [](const Partial& parent) { return parent.columns; },
        [&](Mask columns, Mask queen) { ++counts[columns ^ queen]; });
  }

  std::span<const Partial> children_of(std::span<const Partial> parents, int row,
                                       std::vector<Partial>& level) const {
    level.resize(kBatch * kMostOddColumns);
    const int falling = falling_shift(row), rising = rising_shift(row);
    Partial* child = level.data();
    const auto index = [&](const Partial& parent) {
      return static_cast<Mask>(&parent - parents.data());
    };
    for_each_queen(parents, row, index, [&](Mask i, Mask queen) {
      const Partial& parent = parents[i];
      *child++ = {parent.falling | queen << falling, parent.rising | queen << rising,
                  parent.columns ^ queen};
    });
    return {level.data(), child};
  }

  /// Calls `take(note(parent), queen)` for each open square: every parent's first, then its second.
  template <class Note, class Take>
  void for_each_queen(std::span<const Partial> parents, int row, const Note& note,
                      const Take& take) const {
    const int falling = falling_shift(row), rising = rising_shift(row);
    const Mask allowed = odd_set((board_.allowed(row) & squares_of(black_, row)) << (1 - parity_));
    std::array<Mask, kBatch> notes, opens;
    std::size_t waiting = 0;
    for (const Partial& parent : parents) {
      const Mask open =
          allowed & parent.columns & ~(parent.falling >> falling | parent.rising >> rising);
      notes[waiting] = note(parent);
      opens[waiting] = open;
      waiting += open != 0 ? 1 : 0;
    }
    while (const std::size_t size = std::exchange(waiting, 0)) {
      for (std::size_t i = 0; i < size; ++i) {
        const Mask noted = notes[i], open = opens[i], rest = open & (open - 1);
        take(noted, open ^ rest);
        notes[waiting] = noted;
        opens[waiting] = rest;
        waiting += rest != 0 ? 1 : 0;
      }
    }
  }

  [[nodiscard]] int falling_shift(int row) const { return (board_.size() - 1 - row + parity_) / 2; }
  [[nodiscard]] int rising_shift(int row) const { return (row + parity_) / 2; }

  const Board& board_;
  bool black_;
  int parity_;
  const Stop& stop_;
  int queens_ = 0;
  Mask given_ = 0;
  std::array<std::vector<Partial>, kMostOddColumns> levels_;
};

/// Whether so many queens can stand on one colour at all. Their diagonals are distinct, and the
/// squares of those diagonals' distances from the centre add up to twice what their lines' do.
bool can_hold(int n, int queens) {
  const auto cube = [](int x) { return x * x * x - x; };
  return 2 * cube(queens) <= cube(n) - cube(n - queens) + 6;
}

/// Calls `take` with the counts for each set of rows that one colour can have in the unit.
void count_colour(const Unit& unit, bool black,
                  const std::function<void(Mask, const Counts&)>& take, const Stop& stop) {
  const int n = unit.board.size(), base_parity = black ? 0 : 1;
  const auto given = [&](int parity) {
    return (black ? unit.black_rows : ~unit.black_rows) & unit.core & unit.lines(parity);
  };
  const auto tile = [&](int parity) { return unit.lines(parity) & ~unit.core; };
  const auto more = [&](int parity) {
    return black ? unit.black_tile_rows(parity)
                 : std::popcount(tile(parity)) - unit.black_tile_rows(parity);
  };
  const Mask columns = black ? unit.black_columns : unit.lines(0) ^ unit.black_columns;
  const Partial empty{0, 0, odd_set(columns << 1)};
  Enumerator bases(unit.board, black, 0, stop), tails(unit.board, black, 1, stop);
  std::map<Mask, Counts> by_tail;
  const Enumerator::Tally count_tails = [&](Mask rows) -> Counts& {
    return by_tail.try_emplace(rows, std::size_t{1} << n / 2).first->second;
  };
  const Enumerator::Visitor add_tails = [&](Mask /*rows*/, std::span<const Partial> placements) {
    std::vector<Partial> start(placements.begin(), placements.end());
    for (Partial& partial : start) partial.columns = first_bits(n / 2);
    tails.run(start, given(1 - base_parity), tile(1 - base_parity), more(1 - base_parity),
              count_tails);
  };
  for (const Mask chosen : subsets(tile(base_parity), more(base_parity))) {
    const Mask base = given(base_parity) | chosen;
    bases.run({&empty, 1}, base, 0, 0, add_tails);
    for (auto& [tail, counts] : by_tail) {
      take(base | tail, counts);
      std::ranges::fill(counts, 0);
    }
  }
}

}  // namespace

Count recount_plainly(const Unit& unit, const Stop& stop) {
  const int n = unit.board.size(), black_queens = unit.black_lines(0) + unit.black_lines(1);
  if (!can_hold(n, std::max(black_queens, n - black_queens))) return 0;
  const OddSet all = first_bits(n / 2);
  const std::vector<OddSet> black_sets = subsets(all, unit.black_lines(1));
  std::map<Mask, std::vector<std::uint32_t>> whites;  // by the black rows
  const auto keep = [&](Mask rows, const Counts& counts) {
    std::vector<std::uint32_t>& kept = whites[first_bits(n) ^ rows];
    kept.reserve(black_sets.size());
    for (const OddSet set : black_sets) {
      if (counts[set] >> 32 != 0) throw std::overflow_error("too many white placements to recount");
      kept.push_back(static_cast<std::uint32_t>(counts[set]));
    }
  };
  Count total;
  const auto multiply = [&](Mask rows, const Counts& counts) {
    const auto white = whites.find(rows);
    for (std::size_t i = 0; white != whites.end() && i < black_sets.size(); ++i) {
      total +=
          Count::Value{counts[all ^ black_sets[i]]} * white->second[i] * unit.weight(black_sets[i]);
    }
  };
  count_colour(unit, false, keep, stop);
  count_colour(unit, true, multiply, stop);
  return total;
}

}  // namespace nqueens::colour

// For each way to place a colour's base, its tail is added a row at a time. Placements on the same
// columns stand together, so that those of a whole list are tallied in one place: to add each to
// its own count would miss the cache for most of them from N=28.
#include "core/engines/colour/recount.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <span>
#include <stdexcept>
#include <utility>

namespace nqueens::colour {
namespace {

/// The diagonals that some queens of one colour hold: the falling ones, and above them the rising.
using Occupied = std::uint64_t;

/// The diagonals of a row's square in the first column of a parity. Those of each next such column
/// are one bit higher.
struct RowStart {
  RowStart(int n, int row, int parity)
      : falling((n - 1 - row + parity) / 2), rising(32 + (row + parity) / 2) {}

  [[nodiscard]] Occupied queen(int index) const {
    return Occupied{1} << (falling + index) | Occupied{1} << (rising + index);
  }
  [[nodiscard]] Mask open(Occupied placement) const {
    return static_cast<Mask>(~(placement >> falling | placement >> rising));
  }

  int falling, rising;
};

/// Spreads the eight bits of its index over eight bytes, so that one addition steps eight counts.
constexpr auto kBitsAsBytes = [] {
  std::array<std::uint64_t, 256> table{};
  for (Mask bits = 0; bits < table.size(); ++bits) {
    for (const int i : Bits(bits)) table[bits] |= std::uint64_t{1} << 8 * i;
  }
  return table;
}();

/// For each set of tail rows, a count for each set of tail columns.
using Counts = std::map<Mask, std::vector<std::uint64_t>>;

/// Says which sets of base rows are counted. If it is empty, all are.
using Filter = std::function<bool(Mask)>;

/// The placements of one colour in a unit.
class Enumerator {
 public:
  Enumerator(const Unit& unit, bool black, std::span<const OddSet> tail_columns, const Stop& stop)
      : unit_(unit),
        black_(black),
        n_(unit.board.size()),
        tail_parity_(black ? 1 : 0),
        stop_(stop),
        depths_(std::popcount(tail_columns.front()) + 1),
        index_(std::size_t{1} << n_ / 2, kUnwanted) {
    for (const OddSet columns : tail_columns) want(columns);
    for (const Mask rows : {given(tail_parity_), tile(tail_parity_)}) {
      const auto first = std::ssize(order_);
      for (const int row : Bits(rows)) order_.push_back(row);
      std::ranges::stable_sort(order_.begin() + first, order_.end(), {},
                               [&](int row) { return std::abs(2 * row + 1 - n_); });
    }
  }

  /// Calls `take` with each set of rows that has a placement, and its counts by tail columns.
  template <class Take>
  void run(const Filter& keeps, const Take& take) {
    const int parity = 1 - tail_parity_;
    const int black_more = unit_.black_tile_rows(parity);
    const int more = black_ ? black_more : std::popcount(tile(parity)) - black_more;
    const Mask columns = black_ ? unit_.black_columns : unit_.lines(0) ^ unit_.black_columns;
    for (const Mask chosen : subsets(tile(parity), more)) {
      const Mask base = given(parity) | chosen;
      if (keeps && !keeps(base)) continue;
      add_base(0, base, columns);
      add_tails_to_bases();
      for (const auto& [tail, counts] : std::exchange(counts_, {})) take(base | tail, counts);
    }
  }

 private:
  static constexpr std::uint16_t kUnwanted = 0xffff;

  /// How many bases are taken at a time. Their lists then need some tens of megabytes at N=32.
  static constexpr std::size_t kBases = 512;

  /// The placements with some number of tail queens.
  struct Depth {
    std::vector<OddSet> sets;
    std::vector<Occupied> placements;
    std::vector<std::size_t> starts{0};  ///< of each set's list, and the end of the last

    [[nodiscard]] std::span<const Occupied> list(std::size_t i) const {
      return {placements.data() + starts[i], starts[i + 1] - starts[i]};
    }
  };

  [[nodiscard]] Mask given(int parity) const {
    return (black_ ? unit_.black_rows : ~unit_.black_rows) & unit_.core & unit_.lines(parity);
  }
  [[nodiscard]] Mask tile(int parity) const { return unit_.lines(parity) & ~unit_.core; }

  void want(OddSet columns) {
    if (index_[columns] != kUnwanted) return;
    Depth& depth = depths_[std::popcount(columns)];
    index_[columns] = static_cast<std::uint16_t>(depth.sets.size());
    depth.sets.push_back(columns);
    depth.starts.push_back(0);
    for (const int column : Bits(columns)) want(columns ^ bit(column));
  }

  void add_base(Occupied placement, Mask rows, Mask columns) {
    if (rows == 0) {
      depths_[0].placements.push_back(placement);
      if (depths_[0].placements.size() == kBases) add_tails_to_bases();
      return;
    }
    stop_.check();
    const int row = std::countr_zero(rows);
    const RowStart start(n_, row, 0);
    for (const int i :
         Bits(odd_set((columns & unit_.board.allowed(row)) << 1) & start.open(placement))) {
      add_base(placement | start.queen(i), rows ^ bit(row), columns ^ bit(2 * i));
    }
  }

  void add_tails_to_bases() {
    Depth& bases = depths_[0];
    if (bases.placements.empty()) return;
    bases.starts[1] = bases.placements.size();
    if (depths_.size() == 1) {
      counts_of(0)[0] += bases.placements.size();
    } else {
      add_tails(0, order_);
    }
    bases.placements.clear();
  }

  /// Given the lists for `rows`, adds each of the `next` rows in turn, as long as enough rows
  /// remain after it to finish a tail.
  void add_tails(Mask rows, std::span<const int> next) {
    const auto depth = static_cast<std::size_t>(std::popcount(rows));
    const std::size_t left = depths_.size() - 1 - depth;
    for (; next.size() >= left; next = next.subspan(1)) {
      stop_.check();
      const int row = next.front();
      if (left == 1) {
        tally(depths_[depth], row, counts_of(rows | bit(row)));
      } else if (extend(depths_[depth], row, depths_[depth + 1])) {
        add_tails(rows | bit(row), next.subspan(1));
      }
      if (has(given(tail_parity_), row)) break;
    }
  }

  /// Adds a queen in the row, in every way. Returns whether there is any.
  bool extend(const Depth& from, int row, Depth& to) const {
    const RowStart start(n_, row, 1);
    const OddSet allowed = odd_set(unit_.board.allowed(row));
    std::size_t end = 0;
    for (std::size_t i = 0; i < to.sets.size(); ++i) {
      for (const int column : Bits(to.sets[i] & allowed)) {
        const auto parents = from.list(index_[to.sets[i] ^ bit(column)]);
        if (to.placements.size() < end + parents.size()) to.placements.resize(end + parents.size());
        Occupied* const children = to.placements.data();
        const Occupied queen = start.queen(column);
        for (const Occupied parent : parents) {
          children[end] = parent | queen;
          end += (parent & queen) == 0 ? 1 : 0;
        }
      }
      to.starts[i + 1] = end;
    }
    return end != 0;
  }

  /// Counts each way to add the last queen in the row.
  void tally(const Depth& from, int row, std::span<std::uint64_t> counts) const {
    const RowStart start(n_, row, 1);
    const OddSet allowed = odd_set(unit_.board.allowed(row));
    for (std::size_t i = 0; i < from.sets.size(); ++i) {
      for (auto parents = from.list(i); !parents.empty();) {
        const auto some = parents.first(std::min<std::size_t>(parents.size(), 255));
        std::uint64_t low = 0, high = 0;
        for (const Occupied parent : some) {
          const Mask open = start.open(parent);
          low += kBitsAsBytes[open & 0xff];
          high += kBitsAsBytes[open >> 8 & 0xff];
        }
        for (const int column : Bits(allowed & ~from.sets[i])) {
          const std::uint16_t index = index_[from.sets[i] | bit(column)];
          if (index != kUnwanted)
            counts[index] += (column < 8 ? low : high) >> column % 8 * 8 & 0xff;
        }
        parents = parents.subspan(some.size());
      }
    }
  }

  std::span<std::uint64_t> counts_of(Mask tail_rows) {
    return counts_.try_emplace(tail_rows, depths_.back().sets.size()).first->second;
  }

  const Unit& unit_;
  bool black_;
  int n_, tail_parity_;
  const Stop& stop_;
  std::vector<int> order_;  ///< the rows that a tail must have, then those that it may
  std::vector<Depth> depths_;
  std::vector<std::uint16_t> index_;  ///< of each set of columns in its depth
  Counts counts_;
};

/// Whether so many queens can stand on one colour at all. Their diagonals are distinct, and the
/// squares of those diagonals' distances from the centre add up to twice what their lines' do.
bool can_hold(int n, int queens) {
  const auto cube = [](int x) { return x * x * x - x; };
  return 2 * cube(queens) <= cube(n) - cube(n - queens) + 6;
}

/// The odd columns in which the board allows a square of a colour.
OddSet columns_with(const Board& board, bool black) {
  Mask columns = 0;
  for (int row = 0; row < board.size(); ++row)
    columns |= board.allowed(row) & squares_of(black, row);
  return odd_set(columns);
}

/// Recounts one unit without its twin. `weight` gives a solution's weight from its black odd
/// columns.
Count recount_alone(const Unit& unit, const std::function<unsigned(OddSet)>& weight,
                    const Filter& keeps, const Stop& stop) {
  const int n = unit.board.size() - unit.padding;
  const int black_queens = unit.black_lines(0) + unit.black_lines(1);
  if (!can_hold(n, std::max(black_queens, n - black_queens))) return 0;
  const OddSet all = odd_set(unit.lines(1));
  const OddSet never_white = all ^ columns_with(unit.board, false);
  std::vector<OddSet> black_sets, white_sets;
  std::vector<unsigned> weights;
  for (const OddSet set : subsets(columns_with(unit.board, true), unit.black_lines(1))) {
    if (weight(set) == 0 || (never_white & ~set) != 0) continue;
    black_sets.push_back(set);
    white_sets.push_back(all ^ set);
    weights.push_back(weight(set));
  }
  if (black_sets.empty()) return 0;

  std::map<Mask, std::vector<std::uint32_t>> whites;  // by the black rows
  Enumerator(unit, false, white_sets, stop).run(keeps, [&](Mask rows, const auto& counts) {
    if (std::ranges::max(counts) >> 32 != 0)
      throw std::overflow_error("too many white placements to recount");
    whites[(unit.lines(0) | unit.lines(1)) ^ rows].assign(counts.begin(), counts.end());
  });
  Count total;
  Enumerator(unit, true, black_sets, stop).run(keeps, [&](Mask rows, const auto& counts) {
    const auto white = whites.find(rows);
    for (std::size_t i = 0; white != whites.end() && i < counts.size(); ++i)
      total += Count::Value{counts[i]} * white->second[i] * weights[i];
  });
  return total;
}

}  // namespace

Count recount_plainly(const Unit& unit, const Stop& stop) {
  const Count own = recount_alone(unit, std::bind_front(&Unit::weight, &unit), nullptr, stop);
  return own + (unit.has_twin() ? recount_plainly(unit.twin(), stop) : 0);
}

Count recount_plainly(const RingUnit& unit, const Stop& stop) {
  Count total;
  for (std::size_t i = 0; i < unit.boxes.size(); ++i) {
    const Box& box = unit.boxes[i];
    const auto keeps = [&](Mask rows) { return unit.keeps(box.on_ring(rows, unit.n)); };
    total += recount_alone(unit.alone(box), std::bind_front(unit.weight, i), keeps, stop);
  }
  return total;
}

}  // namespace nqueens::colour

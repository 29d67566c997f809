#include "core/engines/dfs/plan.hpp"

#include <cassert>
#include <cmath>
#include <cstdlib>

#include "core/engines/dfs/scalar.hpp"
#include "core/engines/dfs/search.hpp"

namespace nqueens::dfs {
namespace {

constexpr unsigned kWholeOrbit = 8 * 3;

bool attack(int row, int column, int other_row, int other_column) {
  const int rows = std::abs(row - other_row), columns = std::abs(column - other_column);
  if (rows == 0 && columns == 0) return false;  // one queen may serve two borders
  return rows == 0 || columns == 0 || rows == columns;
}

class Counter final : public UnitCounter {
 public:
  Counter(const SubtaskPlan& plan, Order order, Simd simd)
      : plan_(plan), order_(order), search_(simd) {}

  Count count(UnitId id, const Stop& stop) override {
    const Unit unit = plan_.unit(id);
    return unit.weight == 0 ? 0 : value_of(unit, stop);
  }

  // Knuth's estimator: each random queen stands for all the squares that she was drawn from.
  Sample sample(UnitId id, Random& random, const Stop& stop) override {
    constexpr double kQuickBreadth = 1e18;  // a search of about a second
    Unit unit = plan_.unit(id);
    if (unit.weight == 0) return {};
    double scale = 1;
    while (unit.board.breadth() > kQuickBreadth) {
      const int row = unit.board.first_free_row();
      scale *= std::popcount(unit.board.allowed(row));
      unit.board.place(row, random_member(unit.board.allowed(row), random));
    }
    return {value_of(unit, stop), scale};
  }

  [[nodiscard]] Work work() const override { return {.boards = search_.boards_expanded()}; }

 private:
  Count value_of(const Unit& unit, const Stop& stop) {
    return unit.weight * (order_ == Order::kOutwards ? search_.count_outwards(unit.board, stop)
                                                     : search_.count(unit.board, stop));
  }

  const SubtaskPlan& plan_;
  Order order_;
  Search search_;
};

}  // namespace

// From N=20 some corner diagonals have no bit; from N=22 working around them costs all the gain.
Order SubtaskPlan::fastest_order(int n) { return n <= 21 ? Order::kOutwards : Order::kDownwards; }

// Six pieces to a stem give N=20 over 40,000, which is enough for 500 shards.
SubtaskPlan::SubtaskPlan(int n)
    : n_(n), order_(fastest_order(n)), pieces_per_stem_(n < 20 ? 1 : 6) {
  for (int first = 0; 2 * first < n - 1; ++first) {
    for (int second = 0; second < n; ++second) {
      if (!attack(0, first, 1, second)) add_subtask(first, second);
    }
  }
}

void SubtaskPlan::add_subtask(int first, int second) {
  const int edge = n_ - 1, left_column = first == 0 ? 1 : 0;
  const auto fits = [&](int row, int column) {
    return !attack(row, column, 0, first) && !attack(row, column, 1, second);
  };
  for (int left = first == 0 ? second + 1 : first; left <= edge - first; ++left) {
    for (int right = first; right <= edge - first; ++right) {
      if (fits(left, left_column) && fits(right, edge) && !attack(left, left_column, right, edge)) {
        stems_.push_back({static_cast<std::uint8_t>(first), static_cast<std::uint8_t>(second),
                          static_cast<std::uint8_t>(left), static_cast<std::uint8_t>(right)});
      }
    }
  }
}

// Boards under 4 x 4 have at most one solution and no use for symmetry: each is a single unit.
UnitId SubtaskPlan::units() const {
  return n_ < 4 ? 1 : stems_.size() * pieces_per_stem_ * units_per_piece();
}

UnitId SubtaskPlan::units_per_piece() const {
  return n_ < 4 ? 1 : (n_ + pieces_per_stem_ - 1) / pieces_per_stem_;
}

Board SubtaskPlan::board_of(const Stem& stem) const {
  Board board(n_);
  board.place(0, stem.first);
  board.place(1, stem.second);
  board.place(stem.left, stem.first == 0 ? 1 : 0);
  board.place(stem.right, n_ - 1);
  return board;
}

Unit SubtaskPlan::unit(UnitId id) const {
  assert(id < units());
  if (n_ < 4) return {Board(n_), divisor()};
  const UnitId piece = id / units_per_piece();
  const Stem& stem = stems_[piece / pieces_per_stem_];
  // A stem's pieces take the bottom columns in turn, which makes them about equal.
  const auto bottom =
      static_cast<int>(id % units_per_piece() * pieces_per_stem_ + piece % pieces_per_stem_);
  const int edge = n_ - 1, nearest = stem.first;
  if (bottom < nearest || bottom > edge - nearest) return {};
  const Board board = board_of(stem).with(edge, bottom);
  if (board.is_dead()) return {};
  unsigned ties = 0;
  for (const int at : {int{stem.left}, int{stem.right}, bottom}) {
    if (nearest > 0 && (at == nearest || at == edge - nearest)) ++ties;
  }
  return {board, kWholeOrbit / (1 + ties)};
}

void SubtaskPlan::describe(UnitId id, Digest& digest) const {
  const auto [board, weight] = unit(id);
  digest.add(board);
  digest.add(weight);
}

// The first factor is the number of bottom columns. The power is empirical, as the `cpu` of a
// checkpoint's receipts shows: attacks prune a broad board more. It steers only the progress shown.
double SubtaskPlan::effort(PieceId piece) const {
  if (n_ < 4) return 1;
  const Stem& stem = stems_[piece / pieces_per_stem_];
  return (n_ - 2 * stem.first) * std::pow(board_of(stem).breadth(), 0.7);
}

Count SubtaskPlan::recount(UnitId id, Simd /*simd*/, const Stop& stop) const {
  const auto [board, weight] = unit(id);
  return weight * count_scalar(board, stop);
}

Footprint SubtaskPlan::footprint() const { return {kSearchBytes, kSearchBytes}; }

std::unique_ptr<UnitCounter> SubtaskPlan::counter(Simd simd, std::size_t /*bytes*/) const {
  return std::make_unique<Counter>(*this, order_, simd);
}

}  // namespace nqueens::dfs

#include "core/plan/branch_plan.hpp"

#include <cassert>

namespace nqueens {
namespace {

/// A tree of this many boards takes under a second.
constexpr double kQuickBoards = 1e7;

class Counter final : public UnitCounter {
 public:
  Counter(const BranchPlan& plan, Branching branching, std::unique_ptr<BoardSearch> search)
      : plan_(plan), branching_(branching), search_(std::move(search)) {}

  Count count(UnitId id, const Stop& stop) override { return search_->count(plan_.unit(id), stop); }

  Sample sample(UnitId id, Random& random, const Stop& stop) override {
    Board board = plan_.unit(id);
    double scale = 1;
    while (estimate_tree(board, branching_, 4).boards > kQuickBoards) {
      const std::vector<Square> squares = branching_(board);
      const Square chosen = squares[random() % squares.size()];
      scale *= static_cast<double>(squares.size());
      board.place(chosen.row, chosen.column);
    }
    return {search_->count(board, stop), scale};
  }

  [[nodiscard]] Work work() const override { return {.boards = search_->boards_expanded()}; }

 private:
  const BranchPlan& plan_;
  Branching branching_;
  std::unique_ptr<BoardSearch> search_;
};

}  // namespace

// A depth has at most 32 times the boards of the one before, which keeps under a million pieces.
BranchPlan::BranchPlan(const Problem& problem, const Method& method)
    : root_(problem.board()), method_(method) {
  const UnitId enough = UnitId{1} << std::min(size() / 2, 14);
  for (int depth = 0; depth < size() && units() < enough; ++depth) {
    const std::size_t end = nodes_.size();
    for (std::size_t node = first_; node < end; ++node) {
      const Board board = board_at(node);
      for (const auto [row, column] : method.branching(board)) {
        if (board.with(row, column).is_dead()) continue;
        nodes_.push_back({static_cast<std::uint32_t>(node), static_cast<std::uint8_t>(row),
                          static_cast<std::uint8_t>(column)});
      }
    }
    if (nodes_.size() == end) break;
    first_ = end;
  }
}

Board BranchPlan::board_at(std::size_t node) const {
  assert(node < nodes_.size());
  Board board = root_;
  for (; node != 0; node = nodes_[node].parent) board.place(nodes_[node].row, nodes_[node].column);
  return board;
}

bool BranchPlan::has_quick_pieces() const {
  return estimate_tree(root_, method_.branching).boards <
         kQuickBoards / 10 * static_cast<double>(units());
}

std::unique_ptr<UnitCounter> BranchPlan::counter(Simd simd, std::size_t /*bytes*/) const {
  return std::make_unique<Counter>(*this, method_.branching, method_.make_search(simd));
}

}  // namespace nqueens

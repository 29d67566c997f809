#include "core/engines/fewest/search.hpp"

#include <algorithm>
#include <vector>

#include "core/engines/fewest/kernel.hpp"
#include "core/plan/branching.hpp"

namespace nqueens::fewest {
namespace {

constexpr std::size_t kMostSorted = 1 << 14;

class Search final : public BoardSearch {
 public:
  explicit Search(Simd simd) : kernel_(make_kernel(simd)) {}

  Count count(const Board& board, const Stop& stop) override {
    return kernel_->search(board, nullptr, 0, stop);
  }

  // The kernel finds solutions in no useful order. If there are too many to sort, the board is
  // first split by the queen in its first free row.
  void list(const Board& board, const PlacementVisitor& visit, const Stop& stop) override {
    std::vector<Placement> found;
    if (kernel_->search(board, &found, kMostSorted, stop) < kMostSorted) {
      std::ranges::sort(found);
      for (const Placement& queens : found) visit(queens);
      return;
    }
    found = {};
    for (const auto [row, column] : first_row(board)) list(board.with(row, column), visit, stop);
  }

  // Cutting at the first rows undoes this search's advantage, so subtasks may take seconds.
  [[nodiscard]] bool is_small(const Board& board, bool listed) const override {
    const TreeSize size = estimate_tree(board, tightest_line, 12);
    return size.boards < 1e8 && (!listed || size.solutions < kMostSorted / 4.0);
  }

  // Gathering shows nothing until it ends, so a long search with many solutions goes in order.
  [[nodiscard]] bool prefers_to_gather(const Board& board) const override {
    const TreeSize size = estimate_tree(board, tightest_line, 32);
    return size.solutions < (size.boards < 1e7 ? 2e5 : 5e4);
  }

  [[nodiscard]] std::uint64_t boards_expanded() const override {
    return kernel_->boards_expanded();
  }

 private:
  std::unique_ptr<Kernel> kernel_;
};

}  // namespace

std::unique_ptr<BoardSearch> make_search(Simd simd) { return std::make_unique<Search>(simd); }

Count count_plainly(const Board& board, const Stop& stop) {
  if (board.is_dead()) return 0;
  if (board.free_rows() == 0) return 1;
  stop.check();
  Count total;
  for (const auto [row, column] : tightest_line(board))
    total += count_plainly(board.with(row, column), stop);
  return total;
}

}  // namespace nqueens::fewest

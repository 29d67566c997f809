// Counts or lists the solutions of any board, on one thread.
#pragma once

#include <memory>
#include <vector>

#include "core/basics/count.hpp"
#include "core/board/board.hpp"
#include "core/engines/dfs/kernel.hpp"
#include "core/plan/search.hpp"

namespace nqueens::dfs {

class Search final : public BoardSearch {
 public:
  explicit Search(Simd simd) : kernel_(make_kernel(simd)) {}

  Count count(const Board& board, const Stop& stop = {}) override;

  /// The same count, in the order that suits boards with queens on all borders (see rows.hpp).
  Count count_outwards(const Board& board, const Stop& stop = {});

  void list(const Board& board, const PlacementVisitor& visit, const Stop& stop = {}) override;
  [[nodiscard]] bool is_small(const Board& board, bool listed) const override;

  [[nodiscard]] std::uint64_t boards_expanded() const override {
    return kernel_->boards_expanded();
  }

 private:
  void list_with_kernel(const Board& board, const PlacementVisitor& visit, const Stop& stop);
  void sort_paths();

  std::unique_ptr<Kernel> kernel_;
  std::vector<Path> paths_;
  std::vector<Path> sorted_;
};

}  // namespace nqueens::dfs

// The plan of a search on any board: its pieces are the boards at one depth of the tree. It uses no
// symmetry. docs/plans.md defines it in words.
#pragma once

#include <vector>

#include "core/board/problem.hpp"
#include "core/plan/branching.hpp"
#include "core/plan/plan.hpp"
#include "core/plan/search.hpp"

namespace nqueens {

class BranchPlan final : public Plan {
 public:
  struct Method {
    Branching branching;
    std::unique_ptr<BoardSearch> (*make_search)(Simd) = nullptr;
    Count (*count_plainly)(const Board&, const Stop&) = nullptr;
    double plain_slowdown = 0;
  };

  BranchPlan(const Problem& problem, const Method& method);

  [[nodiscard]] Board unit(UnitId id) const { return board_at(first_ + id); }

  [[nodiscard]] int size() const override { return root_.size(); }
  [[nodiscard]] unsigned divisor() const override { return 1; }
  [[nodiscard]] UnitId units() const override { return nodes_.size() - first_; }
  [[nodiscard]] UnitId units_per_piece() const override { return 1; }
  void describe(UnitId id, Digest& digest) const override { digest.add(unit(id)); }
  [[nodiscard]] double effort(PieceId /*piece*/) const override { return 1; }
  [[nodiscard]] bool has_quick_pieces() const override;
  [[nodiscard]] Count recount(UnitId id, Simd /*simd*/, const Stop& stop) const override {
    return method_.count_plainly(unit(id), stop);
  }
  [[nodiscard]] double recount_slowdown() const override { return method_.plain_slowdown; }
  [[nodiscard]] Footprint footprint() const override { return {kSearchBytes, kSearchBytes}; }
  [[nodiscard]] std::unique_ptr<UnitCounter> counter(Simd simd, std::size_t bytes) const override;

 private:
  struct Node {
    std::uint32_t parent;
    std::uint8_t row, column;
  };

  [[nodiscard]] Board board_at(std::size_t node) const;

  Board root_;
  Method method_;
  std::vector<Node> nodes_{Node{}};  ///< depth by depth
  std::size_t first_ = 0;            ///< the first node of the last depth
};

}  // namespace nqueens

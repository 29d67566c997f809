// Each kernel on one board or unit of a size that users really count, with no threads and no plan
// around it. The expected answers come from the other engine or from plain scalar code.
#include <memory>

#include "bench/harness.hpp"
#include "core/engines/colour/check.hpp"
#include "core/engines/colour/multiplier.hpp"
#include "core/engines/colour/recount.hpp"
#include "core/engines/dfs/scalar.hpp"
#include "core/engines/dfs/search.hpp"
#include "core/engines/join/joiner.hpp"
#include "core/engines/join/plan.hpp"

namespace nqueens::bench {
namespace {

constexpr std::size_t kCapacity = 1 << 20;

Prepared prepare_dfs(Simd simd) {
  const Board board = Board(16).with(0, 4).with(1, 9).with(2, 12);
  const auto search = std::make_shared<dfs::Search>(simd);
  const auto iteration = [=] {
    const std::uint64_t before = search->boards_expanded();
    const Count solutions = search->count(board);
    return Outcome{solutions, {.boards = search->boards_expanded() - before}};
  };
  return {iteration, dfs::count_scalar(board)};
}

/// The placements of a half's rows, from the edge inwards, by plain backtracking.
std::uint64_t count_halves(const Board& board, int row, int step) {
  std::uint64_t total = 0;
  const bool last = 2 * row + step == board.size() - 1;
  for (const int column : Bits(board.allowed(row))) {
    total += last ? 1 : count_halves(board.with(row, column), row + step, step);
  }
  return total;
}

/// A unit of N=20 without the symmetry rule, so that every half is listed.
struct JoinUnit {
  explicit JoinUnit(Simd simd)
      : listers{make_half_lister(simd, plan.geometry(), join::kTop, kCapacity),
                make_half_lister(simd, plan.geometry(), join::kBottom, kCapacity)} {
    split.limit = join::kNoLimit;
  }

  std::size_t list_halves() {
    for (const join::Half half : {join::kTop, join::kBottom}) {
      lists[half].clear();
      listers[half]->append(split, split.board, lists[half], {});
    }
    return lists[0].size() + lists[1].size();
  }

  join::SplitPlan plan{20};
  join::Split split = plan.unit(1000);
  std::array<std::unique_ptr<join::HalfLister>, 2> listers;
  std::array<join::HalfList, 2> lists{join::HalfList(kCapacity), join::HalfList(kCapacity)};
};

Prepared prepare_halves(Simd simd) {
  const auto unit = std::make_shared<JoinUnit>(simd);
  const auto iteration = [=] {
    const std::size_t halves = unit->list_halves();
    return Outcome{halves, {.boards = halves}};
  };
  const Board& board = unit->split.board;
  return {iteration, count_halves(board, 0, 1) + count_halves(board, board.size() - 1, -1)};
}

Prepared prepare_match(Simd simd) {
  const auto unit = std::make_shared<JoinUnit>(simd);
  unit->list_halves();
  const std::shared_ptr matcher = join::make_matcher(simd, kCapacity);
  const auto iteration = [=] {
    const std::uint64_t before = matcher->probes();
    const Count weight = matcher->weigh_pairs(unit->lists[0].halves(), unit->lists[1].halves(), {});
    return Outcome{weight, {.probes = matcher->probes() - before}};
  };
  // Every half is below the limit, so every pair counts twice.
  return {iteration, 2 * dfs::Search(usable_simd().front()).count(unit->split.board)};
}

/// A unit of N=24, with a few of its sets of rows and of columns.
Prepared prepare_colour(Simd simd) {
  constexpr int kSize = 24;
  Random random(1);
  const colour::Unit unit = colour::narrow_unit(colour::ColourPlan(kSize), 5, random);
  const auto multiplier =
      std::make_shared<colour::Multiplier>(kSize, simd, colour::Capacity{kCapacity, kCapacity});
  const auto iteration = [=] {
    const Work before = multiplier->work();
    const Count value = multiplier->count(unit);
    return Outcome{value, multiplier->work() - before};
  };
  return {iteration, colour::recount_plainly(unit)};
}

}  // namespace

void add_kernels() {
  for (const Simd simd : usable_simd()) {
    const std::string suffix = "/simd:" + std::string(name_of(simd));
    add("kernel/dfs" + suffix, [=] { return prepare_dfs(simd); });
    add("kernel/halves" + suffix, [=] { return prepare_halves(simd); });
    add("kernel/match" + suffix, [=] { return prepare_match(simd); });
    add("kernel/colour" + suffix, [=] { return prepare_colour(simd); });
  }
}

}  // namespace nqueens::bench

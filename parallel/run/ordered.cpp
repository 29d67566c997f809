#include "parallel/run/ordered.hpp"

#include <oneapi/tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "core/basics/clock.hpp"
#include "core/board/symmetry.hpp"
#include "core/engines/reference/backtrack.hpp"
#include "core/plan/subtasks.hpp"
#include "parallel/run/budget.hpp"
#include "parallel/run/gather.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {
namespace {

/// A subtask to list has a few thousand solutions, so a full window of them stays within tens of
/// megabytes however slow the reader is. A subtask with far more is dropped, and is listed again
/// when its turn comes.
constexpr std::size_t kListingWindow = 64, kMostHeld = 1 << 15;

/// The visitor is serial, and fewer threads than this keep it busy.
constexpr std::size_t kMostListingThreads = 32;

struct Slot {
  Subtask subtask;
  Count count;
  std::vector<Placement> solutions;
};

/// The first rows of a placement as callers see them.
class Columns {
 public:
  Columns(const Placement& queens, int rows) : rows_(static_cast<std::size_t>(rows)) {
    for (std::size_t row = 0; row < queens.size(); ++row) columns_[row] = queens[row] + 1;
  }
  [[nodiscard]] std::span<const int> span() const { return {columns_.data(), rows_}; }

 private:
  std::array<int, kLargestBoard> columns_;
  std::size_t rows_;
};

/// Thrown out of a search that need not go on.
struct Enough {};

/// How to search the tree in order. A listing keeps its solutions, and so has a narrow window.
struct Ordered {
  const Engine& engine;
  int prefix_rows;
  bool listed;
  std::function<void(BoardSearch&, Slot&, const Stop&)> search;
  std::function<bool(const Slot&)> merge;
};

double run_in_order(const Request& request, const Ordered& ordered) {
  const auto judge = ordered.engine.make_search(request.resources.simd);
  Subtasks subtasks(request.question.problem, ordered.prefix_rows,
                    [&](const Board& board) { return judge->is_small(board, ordered.listed); });
  const Needs needs{.each = {kSearchBytes, kSearchBytes},
                    .most_threads = ordered.listed ? kMostListingThreads : SIZE_MAX};
  const Team team(budget_for(request.resources, request.question.problem.size(), needs).threads,
                  request.resources);
  std::vector<Slot> slots(
      std::min(ordered.listed ? kListingWindow : SIZE_MAX, std::size_t{4} * team.size()));
  tbb::enumerable_thread_specific<std::unique_ptr<BoardSearch>> searches;
  std::atomic<double> share_before = 0;
  const Stopwatch clock;
  Item next = 0;

  Stages stages{.window = slots.size()};
  stages.fetch = [&]() -> std::optional<Item> {
    const auto subtask = subtasks.next();
    if (!subtask) return std::nullopt;
    const Item item = next++ % slots.size();
    slots[item].subtask = *subtask;
    return item;
  };
  stages.compute = [&](Item item, const Stop& stop) {
    Slot& slot = slots[item];
    slot.count = 0;
    slot.solutions.clear();
    auto& own = searches.local();
    if (!own) own = ordered.engine.make_search(request.resources.simd);
    if (slot.subtask.searched) ordered.search(*own, slot, stop);
  };
  stages.merge = [&](Item item) {
    share_before = slots[item].subtask.share_before;
    return ordered.merge(slots[item]);
  };
  stages.headway = [&](double) { return Headway{share_before}; };
  return team.run(stages);
}

double count_prefixes_by_reference(const Request& request, int rows, const PrefixVisitor& visit) {
  const double start = thread_cpu_seconds();
  const Stop stop(request.resources.stop);
  const auto count_one = [&](const Placement& first_rows) {
    Board board = request.question.problem.board();
    for (int row = 0; row < rows; ++row) board.restrict_row(row, bit(first_rows[row]));
    Count count;
    const auto add = [&](const Placement& queens) {
      count += request.question.wants(queens) ? 1 : 0;
    };
    reference::for_each_placement(Problem(board), board.size(), add, stop);
    visit(Columns(first_rows, rows).span(), count);
  };
  reference::for_each_placement(request.question.problem, rows, count_one, stop);
  return thread_cpu_seconds() - start;
}

}  // namespace

double count_prefixes(const Request& request, int rows, const PrefixVisitor& visit) {
  const Engine& engine = request.engine.listing(request.question.problem);
  if (!engine.can(kPlan)) return count_prefixes_by_reference(request, rows, visit);
  check_listing(engine, request.resources.simd, request.question.problem.size());

  const auto search = [&](BoardSearch& own, Slot& slot, const Stop& stop) {
    const auto add = [&](const Placement& queens) {
      slot.count += request.question.wants(queens) ? 1 : 0;
    };
    if (request.question.unique) {
      own.list(slot.subtask.board, add, stop);
    } else {
      slot.count = own.count(slot.subtask.board, stop);
    }
  };
  std::optional<Columns> prefix;
  Count count;
  const auto close_prefix = [&] {
    if (prefix) visit(prefix->span(), std::exchange(count, 0));
  };
  const auto merge = [&](const Slot& slot) {
    if (slot.subtask.starts_prefix) {
      close_prefix();
      prefix.emplace(slot.subtask.board.queens(), rows);
    }
    count += slot.count;
    return true;
  };
  const double cpu_seconds = run_in_order(request, {engine, rows, /*listed=*/false, search, merge});
  close_prefix();
  return cpu_seconds;
}

void for_each_solution(int n, const std::function<bool(std::span<const int>)>& visit,
                       const Options& options) {
  const Request request(n, options);
  if (request.question.turn)
    throw std::invalid_argument("solutions with a symmetry can only be counted");
  const Engine& engine = request.engine.listing(request.question.problem);
  const auto show = [&](const Placement& queens) { return visit(Columns(queens, n).span()); };
  const auto stream = [&](const auto& list) {
    try {
      list([&](const Placement& queens) {
        if (request.question.wants(queens) && !show(queens)) throw Enough{};
      });
    } catch (const Enough&) {
      return false;
    }
    return true;
  };
  if (!engine.can(kPlan)) {
    stream([&](const auto& step) {
      reference::for_each_placement(request.question.problem, n, step, Stop(options.stop));
    });
    return;
  }
  check_listing(engine, request.resources.simd, n);
  if (const auto all = gather_solutions(request, engine)) {
    const Stop stop(options.stop);
    for (auto queens = all->begin(); queens != all->end() && show(*queens); ++queens) stop.check();
    return;
  }

  const auto search = [&](BoardSearch& own, Slot& slot, const Stop& stop) {
    const auto keep = [&](const Placement& queens) {
      if (slot.solutions.size() == kMostHeld) throw Enough{};
      if (request.question.wants(queens)) slot.solutions.push_back(queens);
    };
    try {
      own.list(slot.subtask.board, keep, stop);
    } catch (const Enough&) {
      return;
    }
  };
  const auto merge = [&](const Slot& slot) {
    if (slot.solutions.size() < kMostHeld) return std::ranges::all_of(slot.solutions, show);
    return stream([&](const auto& step) {
      engine.make_search(request.resources.simd)
          ->list(slot.subtask.board, step, Stop(options.stop));
    });
  };
  run_in_order(request, {engine, 0, /*listed=*/true, search, merge});
}

}  // namespace nqueens

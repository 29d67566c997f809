#include "parallel/ordered.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "core/dfs/search.hpp"
#include "core/dfs/subtasks.hpp"
#include "core/reference/backtrack.hpp"
#include "core/symmetry.hpp"
#include "parallel/clock.hpp"
#include "parallel/progress.hpp"
#include "parallel/team.hpp"

namespace nqueens {
namespace {

/// A subtask to count takes milliseconds. One to list has a few thousand solutions at most, so that
/// a full window of them stays within tens of megabytes however slow the reader.
constexpr double kCountedBreadth = 1e13;
constexpr double kListedBreadth = 1e11;
constexpr std::size_t kListingWindow = 64;

/// The visitor is serial, and fewer threads than this keep it busy.
constexpr int kMostListingThreads = 32;

struct Slot {
  dfs::Subtask subtask;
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

bool is_wanted(const Setup& setup, const Placement& queens) {
  return !setup.options.unique || is_least_image(queens, setup.n);
}

void require_ordered_engine(const Setup& setup) {
  const std::string& engine = setup.options.engine;
  if (engine == "auto" || engine == "dfs" || engine == kReference) return;
  throw std::invalid_argument(
      "the " + engine +
      " engine counts whole totals only; for solutions and prefixes choose dfs or reference");
}

double run_in_order(const Setup& setup, dfs::Subtasks subtasks, std::size_t window,
                    const std::function<void(dfs::Search&, Slot&, const Stop&)>& search,
                    const std::function<bool(const Slot&)>& merge) {
  check_listing(setup.simd, setup.n);
  const Team team(setup.threads, setup.options.stop);
  std::vector<Slot> slots(std::min(window, std::size_t{4} * team.size()));
  std::vector<std::optional<dfs::Search>> searches(team.size());
  std::atomic<double> position = 0;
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
  stages.compute = [&](Item item, int worker, const Stop& stop) {
    Slot& slot = slots[item];
    slot.count = 0;
    slot.solutions.clear();
    auto& own = searches[worker];
    if (slot.subtask.searched) search(own ? *own : own.emplace(setup.simd), slot, stop);
  };
  stages.merge = [&](Item item) {
    position = slots[item].subtask.position;
    return merge(slots[item]);
  };
  if (setup.options.progress) {
    stages.tick = [&] {
      setup.options.progress(progress_of(0, position, 1, clock.seconds()));
      return true;
    };
  }
  return team.run(stages);
}

double count_prefixes_by_reference(const Setup& setup, int rows, const PrefixVisitor& visit) {
  const double start = thread_cpu_seconds();
  const Stop stop(setup.options.stop);
  const auto count_one = [&](const Placement& first_rows) {
    const std::vector<int> prefix(first_rows.begin(), first_rows.begin() + rows);
    Count count;
    const auto add = [&](const Placement& queens) { count += is_wanted(setup, queens) ? 1 : 0; };
    reference::for_each_placement(setup.n, setup.n, prefix, add, stop);
    visit(Columns(first_rows, rows).span(), count);
  };
  reference::for_each_placement(setup.n, rows, setup.prefix, count_one, stop);
  return thread_cpu_seconds() - start;
}

void list_by_reference(const Setup& setup, const std::function<bool(const Placement&)>& visit) {
  struct Enough {};
  const auto step = [&](const Placement& queens) {
    if (is_wanted(setup, queens) && !visit(queens)) throw Enough{};
  };
  try {
    reference::for_each_placement(setup.n, setup.n, setup.prefix, step, Stop(setup.options.stop));
  } catch (const Enough&) {
    return;
  }
}

}  // namespace

double count_prefixes(const Setup& setup, int rows, const PrefixVisitor& visit) {
  require_ordered_engine(setup);
  if (rows < std::ssize(setup.prefix) || rows > setup.n) {
    throw std::invalid_argument("cannot count by prefixes of " + std::to_string(rows) +
                                " rows; choose from " + std::to_string(setup.prefix.size()) +
                                " to " + std::to_string(setup.n));
  }
  if (setup.options.engine == kReference) return count_prefixes_by_reference(setup, rows, visit);

  const auto search = [&](dfs::Search& dfs, Slot& slot, const Stop& stop) {
    if (setup.options.unique) {
      const auto add = [&](const Placement& queens) {
        slot.count += is_wanted(setup, queens) ? 1 : 0;
      };
      dfs.list(slot.subtask.board, add, stop);
    } else {
      slot.count = dfs.count(slot.subtask.board, stop);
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
  const double cpu_seconds =
      run_in_order(setup, {setup.n, setup.prefix, rows, kCountedBreadth}, SIZE_MAX, search, merge);
  close_prefix();
  return cpu_seconds;
}

void count_by_prefix(int n, int rows, const PrefixVisitor& visit, const Options& options) {
  count_prefixes(Setup(n, options), rows, visit);
}

void for_each_solution(int n, const std::function<bool(std::span<const int>)>& visit,
                       const Options& options) {
  Setup setup(n, options);
  require_ordered_engine(setup);
  const auto show = [&](const Placement& queens) { return visit(Columns(queens, n).span()); };
  if (options.engine == kReference) return list_by_reference(setup, show);

  const auto search = [&](dfs::Search& dfs, Slot& slot, const Stop& stop) {
    const auto keep = [&](const Placement& queens) {
      if (is_wanted(setup, queens)) slot.solutions.push_back(queens);
    };
    dfs.list(slot.subtask.board, keep, stop);
  };
  const auto merge = [&](const Slot& slot) { return std::ranges::all_of(slot.solutions, show); };
  setup.threads = std::min(setup.threads, kMostListingThreads);
  const int rows = static_cast<int>(setup.prefix.size());
  run_in_order(setup, {n, setup.prefix, rows, kListedBreadth}, kListingWindow, search, merge);
}

}  // namespace nqueens

#include "parallel/api/prefixes.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "core/engines/reference/backtrack.hpp"
#include "core/plan/branching.hpp"
#include "parallel/api/estimate.hpp"
#include "parallel/api/tally.hpp"
#include "parallel/run/ordered.hpp"

namespace nqueens {
namespace {

void check_rows(const Request& request, int rows) {
  const int least = request.question.prefix_rows;
  if (rows < least || rows > request.question.problem.size()) {
    throw std::invalid_argument("cannot count by prefixes of " + std::to_string(rows) +
                                " rows; choose from " + std::to_string(least) + " to " +
                                std::to_string(request.question.problem.size()));
  }
  if (request.question.turn)
    throw std::invalid_argument("a count with a symmetry cannot be by prefix");
}

/// Whether a typical prefix takes long enough to repay a plan, and the threads that it starts.
bool has_large_prefixes(const Request& request, int rows) {
  Board board = request.question.problem.board();
  for (int row = 0; row < rows && !board.is_dead(); ++row) {
    const std::vector<Square> squares = first_row(board);
    board.place(row, squares[squares.size() / 2].column);
  }
  const Problem typical(board);
  const Engine& engine = fastest_engine(typical);
  return !engine.can(kAnyBoard) || engine.forecast(typical) > 0.1;
}

}  // namespace

void for_each_prefix(const Request& request, int rows,
                     const std::function<void(std::span<const int>, const Problem&)>& visit) {
  check_rows(request, rows);
  const Problem& problem = request.question.problem;
  const bool mirrored = has(problem.symmetries(), kMirror);
  const auto visit_one = [&](const Placement& queens) {
    std::vector<int> columns;
    Board own = problem.board(), image = own;
    for (int row = 0; row < rows; ++row) {
      columns.push_back(queens[row] + 1);
      own.place(row, queens[row]);
      image.place(row, problem.size() - 1 - queens[row]);
    }
    visit(columns, Problem(mirrored ? std::min(own, image) : own));
  };
  reference::for_each_placement(problem, rows, visit_one, Stop(request.resources.stop));
}

void tally_by_prefix(const Executor& execute, const Request& request, int rows, const Batch& batch,
                     const std::function<void(std::span<const int>, const Report&)>& visit) {
  check_rows(request, rows);
  const bool together =
      request.needs_solutions() || request.question.unique ||
      ((request.engine.named() == nullptr || request.engine.named()->can(kList)) &&
       !has_large_prefixes(request, rows));
  if (together && batch.checkpoint.empty()) {
    count_prefixes(request, rows, [&](std::span<const int> columns, Count count) {
      visit(columns, {.n = request.question.problem.size(), .count = count});
    });
    return;
  }
  struct Unfinished {};
  std::map<Problem, Report> awaiting_image;
  try {
    for_each_prefix(request, rows, [&](std::span<const int> columns, const Problem& problem) {
      const auto known = awaiting_image.extract(problem);
      const Report report =
          known ? known.mapped() : tally_with(execute, request.about(problem), batch);
      visit(columns, report);
      if (report.pieces_done < report.pieces) throw Unfinished{};
      if (!known && has(request.question.problem.symmetries(), kMirror))
        awaiting_image.emplace(problem, report);
    });
  } catch (const Unfinished&) {
    return;
  }
}

void count_by_prefix(int n, int rows, const PrefixVisitor& visit, const Options& options) {
  tally_by_prefix(nullptr, Request(n, options), rows, {},
                  [&](std::span<const int> columns, const Report& report) {
                    visit(columns, report.count.value());
                  });
}

Estimate estimate_by_prefix(const Request& request, int rows, double seconds) {
  constexpr std::size_t kMostProblems = 100'000;
  std::map<Problem, int> prefixes;
  for_each_prefix(request, rows, [&](std::span<const int>, const Problem& problem) {
    ++prefixes[problem];
    if (prefixes.size() > kMostProblems)
      throw std::invalid_argument("an estimate takes at most 100,000 prefixes");
  });
  if (prefixes.empty())
    return estimate_sum(request, {{request.question.problem, 1}}, seconds, OnStop::kReport);
  return estimate_sum(request, {prefixes.begin(), prefixes.end()}, seconds, OnStop::kReport);
}

}  // namespace nqueens

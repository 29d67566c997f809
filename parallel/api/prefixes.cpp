#include "parallel/api/prefixes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "core/engines/reference/backtrack.hpp"
#include "core/plan/branching.hpp"
#include "parallel/api/estimate.hpp"
#include "parallel/api/tally.hpp"
#include "parallel/evidence/prefixes.hpp"
#include "parallel/run/ordered.hpp"
#include "parallel/run/progress.hpp"

namespace nqueens {
namespace {

using checkpoint::check_sum_of_prefixes, checkpoint::for_each_prefix;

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

/// One progress over all the prefixes, of which each counts alike.
class PrefixProgress {
 public:
  PrefixProgress(const Request& request, int rows) : report_(request.resources.progress) {
    if (!report_) return;
    const Problem& problem = request.question.problem;
    reference::for_each_placement(
        problem, rows, [&](const Placement&) { all_ += 1; }, Stop(request.resources.stop));
    if (has(problem.symmetries(), kMirror)) all_ = std::ceil(all_ / 2);
  }

  /// The request of the next prefix, with its progress sent here.
  Request within(Request request) {
    if (report_)
      request.resources.progress = [this](const Progress& inner) { show(inner.fraction); };
    return request;
  }

  /// A prefix has ended. One that needed no work says nothing of the speed.
  void pass(bool worked) {
    (worked ? done_ : earlier_) += 1;
    if (report_ && since_shown_.seconds() > 0.1) show(0);
  }

 private:
  void show(double of_next) {
    since_shown_ = {};
    report_(Headway{done_ + of_next, all_, earlier_}.after(clock_.seconds()));
  }

  std::function<void(const Progress&)> report_;
  double all_ = 0, earlier_ = 0, done_ = 0;
  Stopwatch clock_, since_shown_;
};

}  // namespace

void tally_by_prefix(const Executor& execute, const Request& request, int rows, const Batch& batch,
                     const std::function<void(std::span<const int>, const Report&)>& visit) {
  check_rows(request, rows);
  const bool together = request.needs_solutions() || request.question.unique ||
                        (request.engine.can(kList) && !has_large_prefixes(request, rows));
  const Problem& whole = request.question.problem;
  Count sum;
  if (together && batch.checkpoint.empty()) {
    count_prefixes(request, rows, [&](std::span<const int> columns, Count count) {
      visit(columns, {.n = whole.size(), .count = count});
      sum += count;
    });
    return check_sum_of_prefixes(whole, request.question.unique, sum, request.resources);
  }
  struct Unfinished {};
  std::map<Problem, Report> awaiting_image;
  const int n = whole.size();
  Request asked = request;
  asked.ask.by_prefix = rows;
  std::optional<checkpoint::Folder> folder;
  if (!batch.checkpoint.empty())
    folder.emplace(batch.checkpoint, asked,
                   [n](const Problem& problem) { return problem.size() == n; });
  PrefixProgress progress(request, rows);
  const auto count_one = [&](std::span<const int> columns, const Problem& problem) {
    auto known = awaiting_image.extract(problem);
    if (known) known.mapped().pieces_saved = 0;
    const Report report = known ? known.mapped()
                                : tally_with(execute, progress.within(request.about(problem)),
                                             batch, folder ? &*folder : nullptr);
    if (!known) progress.pass(batch.checkpoint.empty() || report.pieces_saved > 0);
    visit(columns, report);
    if (report.pieces_done < report.pieces) throw Unfinished{};
    sum += report.count.value_or(0);
    if (!known && has(whole.symmetries(), kMirror)) awaiting_image.emplace(problem, report);
  };
  try {
    for_each_prefix(whole, rows, Stop(request.resources.stop), count_one);
  } catch (const Unfinished&) {
    return;
  }
  if (batch.shards == 0)
    check_sum_of_prefixes(whole, request.question.unique, sum, request.resources);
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
  check_rows(request, rows);
  for_each_prefix(request.question.problem, rows, Stop(request.resources.stop),
                  [&](std::span<const int>, const Problem& problem) {
                    ++prefixes[problem];
                    if (prefixes.size() > kMostProblems)
                      throw std::invalid_argument("an estimate takes at most 100,000 prefixes");
                  });
  if (prefixes.empty())
    return estimate_sum(request, {{request.question.problem, 1}}, seconds, OnStop::kReport);
  return estimate_sum(request, {prefixes.begin(), prefixes.end()}, seconds, OnStop::kReport);
}

}  // namespace nqueens

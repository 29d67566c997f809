#include "parallel/api/prefixes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "core/engines/reference/backtrack.hpp"
#include "core/plan/branching.hpp"
#include "parallel/api/tally.hpp"
#include "parallel/evidence/prefixes.hpp"
#include "parallel/run/ordered.hpp"
#include "parallel/run/progress.hpp"

namespace nqueens {
namespace {

using checkpoint::for_each_prefix;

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

/// Shows one progress for all the prefixes, as if each took equally long.
class PrefixProgress {
 public:
  PrefixProgress(const Request& request, int rows) : report_(request.resources.progress) {
    if (!report_) return;
    const Problem& problem = request.question.problem;
    reference::for_each_placement(
        problem, rows, [&](const Placement&) { all_ += 1; }, Stop(request.resources.stop));
    if (has(problem.symmetries(), kMirror)) all_ = std::ceil(all_ / 2);
  }

  /// Returns the request of the next prefix, with its progress sent here.
  Request within(Request request) {
    if (report_)
      request.resources.progress = [this](const Progress& inner) { show(inner.fraction); };
    return request;
  }

  /// Notes that a prefix has ended. One that needed no work says nothing of the speed.
  void pass(bool worked) {
    double& prefixes = worked ? done_ : earlier_;
    prefixes += 1;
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

/// Counts all the prefixes in one search, and returns their sum.
Count search_together(const Request& request, int rows, const PrefixReportVisitor& visit) {
  Count sum;
  count_prefixes(request, rows, [&](std::span<const int> columns, Count count) {
    visit(columns, {.n = request.question.problem.size(), .count = count});
    sum += count;
  });
  return sum;
}

/// Counts each prefix by its own plan. Returns their sum, or nothing if one is unfinished.
std::optional<Count> count_apart(const Executor& execute, const Request& request, int rows,
                                 const Batch& batch, const PrefixReportVisitor& visit) {
  struct Unfinished {};
  const Problem& whole = request.question.problem;
  std::optional<checkpoint::Folder> folder;
  if (!batch.checkpoint.empty()) {
    folder.emplace(batch.checkpoint, request,
                   [&](const Problem& problem) { return problem.size() == whole.size(); });
  }
  PrefixProgress progress(request, rows);
  std::map<Problem, Report> awaiting_image;
  const auto report_on = [&](const Problem& problem) {
    if (const auto known = awaiting_image.extract(problem)) return known.mapped();
    Report report = tally_with(execute, progress.within(request.about(problem)), batch,
                               folder ? &*folder : nullptr);
    progress.pass(!folder || report.pieces_saved > 0);
    if (has(whole.symmetries(), kMirror))
      awaiting_image.emplace(problem, report).first->second.pieces_saved = 0;
    return report;
  };
  Count sum;
  const auto count_one = [&](std::span<const int> columns, const Problem& problem) {
    const Report report = report_on(problem);
    visit(columns, report);
    if (report.pieces_done < report.pieces) throw Unfinished{};
    sum += report.count.value_or(0);
  };
  try {
    for_each_prefix(whole, rows, Stop(request.resources.stop), count_one);
  } catch (const Unfinished&) {
    return std::nullopt;
  }
  return sum;
}

}  // namespace

void tally_by_prefix(const Ask& ask, int n, const Options& options, const Batch& batch,
                     const Executor& execute, const PrefixReportVisitor& visit) {
  Request request(n, options);
  request.ask = ask;
  const int rows = ask.by_prefix;
  check_rows(request, rows);
  const Question& question = request.question;
  const bool suits_one_search = request.needs_solutions() || question.unique ||
                                (request.engine.can(kList) && !has_large_prefixes(request, rows));
  const std::optional<Count> sum = suits_one_search && batch.checkpoint.empty()
                                       ? search_together(request, rows, visit)
                                       : count_apart(execute, request, rows, batch, visit);
  if (!sum || batch.shards != 0) return;
  try {
    accept_total({question.problem, question.unique}, checkpoint::sum_of_prefixes(*sum),
                 request.resources, Rigour::kQuick);
  } catch (WrongTotal& refusal) {
    if (!batch.checkpoint.empty()) refusal.checkpoints = {batch.checkpoint};
    throw;
  }
}

void count_by_prefix(int n, int rows, const PrefixVisitor& visit, const Options& options) {
  const auto take_count = [&](std::span<const int> columns, const Report& report) {
    visit(columns, report.count.value());
  };
  tally_by_prefix({.by_prefix = rows}, n, options, {}, nullptr, take_count);
}

std::vector<std::pair<Problem, int>> problems_by_prefix(const Request& request, int rows) {
  constexpr std::size_t kMostProblems = 100'000;
  check_rows(request, rows);
  std::map<Problem, int> prefixes;
  const auto add = [&](std::span<const int>, const Problem& problem) {
    ++prefixes[problem];
    if (prefixes.size() > kMostProblems)
      throw std::invalid_argument("an estimate takes at most 100,000 prefixes");
  };
  for_each_prefix(request.question.problem, rows, Stop(request.resources.stop), add);
  return {prefixes.begin(), prefixes.end()};
}

}  // namespace nqueens

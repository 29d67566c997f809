#include "parallel/run/request.hpp"

#include <stdexcept>
#include <string>

#include "parallel/host/machine.hpp"

namespace nqueens {
namespace {

using std::to_string;

template <class Can>
std::string names_that(Engines engines, const Can& can) {
  std::string names = "auto";
  for (const Engine& engine : engines) {
    if (&engine == find_engine(engine.name, engines) && can(engine))
      names.append(", ").append(engine.name);
  }
  return names;
}

template <class Can>
const Engine& require(const Request& request, const Can& can, const std::string& lack) {
  if (can(*request.named)) return *request.named;
  throw std::invalid_argument("the " + std::string(request.named->name) + " engine " + lack +
                              "; choose from " + names_that(request.engines, can));
}

const Engine* engine_named(const std::string& name, Engines engines) {
  const Engine* const engine = find_engine(name, engines);
  if (engine != nullptr || name == "auto") return engine;
  throw std::invalid_argument("unknown engine '" + name + "'; choose from " +
                              names_that(engines, [](const Engine&) { return true; }));
}

Square on_board(std::pair<int, int> square, int n, const std::string& what) {
  const auto [row, column] = square;
  if (std::min(row, column) >= 1 && std::max(row, column) <= n) return {row - 1, column - 1};
  throw std::invalid_argument(what + " " + to_string(row) + "," + to_string(column) +
                              " is off the board: rows and columns are from 1 to " + to_string(n));
}

Problem problem_of(int n, const Options& options) {
  if (n < 0 || n > kMaxSize) {
    throw std::invalid_argument("N=" + to_string(n) + " is not from 0 to " + to_string(kMaxSize));
  }
  if (std::ssize(options.prefix) > n) {
    throw std::invalid_argument("the prefix has " + to_string(options.prefix.size()) +
                                " columns, but N=" + to_string(n) + " allows at most " +
                                to_string(n));
  }
  Board board(n);
  for (int row = 0; const int column : options.prefix) {
    if (column < 1 || column > n) {
      throw std::invalid_argument("prefix column " + to_string(column) + " is not from 1 to " +
                                  to_string(n));
    }
    board.place(row++, column - 1);
  }
  for (const auto& queen : options.queens) {
    const auto [row, column] = on_board(queen, n, "the queen at");
    board.place(row, column);
  }
  for (const auto& block : options.blocks) {
    const auto [row, column] = on_board(block, n, "the blocked square");
    board.restrict_row(row, ~bit(column));
  }
  return Problem(board);
}

std::optional<Turn> turn_of(const Options& options) {
  if (options.symmetry.empty()) return std::nullopt;
  if (options.symmetry != "half-turn" && options.symmetry != "quarter-turn") {
    throw std::invalid_argument("unknown symmetry '" + options.symmetry +
                                "'; choose half-turn or quarter-turn");
  }
  if (options.unique)
    throw std::invalid_argument("a symmetry cannot be combined with unique solutions");
  return options.symmetry == "half-turn" ? Turn::kHalf : Turn::kQuarter;
}

}  // namespace

Request::Request(int size, const Options& options, Engines table)
    : options(options),
      engines(table),
      problem(problem_of(size, options)),
      turn(turn_of(options)),
      named(engine_named(options.engine, table)),
      threads(options.threads == 0 ? usable_threads() : options.threads),
      simd(choose_simd(options.simd)) {
  if (threads < 0)
    throw std::invalid_argument(to_string(threads) + " threads is a negative number");
  if (named != nullptr) {
    require(
        *this, [&](const Engine& engine) { return engine.takes(problem); },
        "counts whole totals only");
  }
}

Request Request::about(const Problem& other) const {
  Request request = *this;
  request.problem = other;
  if (named != nullptr) {
    require(
        request, [&](const Engine& engine) { return engine.takes(other); },
        "counts whole totals only");
  }
  return request;
}

const Engine& Request::planned_engine(std::string_view use) const {
  if (turn) throw std::invalid_argument("a count with a symmetry has no " + std::string(use));
  if (options.unique && !problem.is_whole()) {
    throw std::invalid_argument("a count of a board's or a prefix's unique solutions has no " +
                                std::string(use));
  }
  if (named == nullptr) return fastest_engine(problem, /*listing=*/false, engines);
  return require(
      *this, [](const Engine& e) { return e.can(kPlan); }, "has no " + std::string(use));
}

const Engine& Request::listing_engine() const {
  if (named == nullptr) return fastest_engine(problem, /*listing=*/true, engines);
  return require(
      *this, [](const Engine& e) { return e.can(kList); }, "cannot list solutions");
}

bool Request::needs_solutions() const {
  return (named != nullptr && !named->can(kPlan)) || (options.unique && !problem.is_whole());
}

}  // namespace nqueens

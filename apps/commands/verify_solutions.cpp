#include "apps/commands/verify_solutions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/cli/input.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/text.hpp"
#include "apps/commands/list_check.hpp"
#include "core/engines/table.hpp"

namespace nqueens::app {
namespace {

/// Returns how many solutions the list should hold. They are counted if that is quick. Otherwise it
/// returns the published term, or nothing if there is none.
std::optional<Count> expected_number(int n, const Options& options) {
  constexpr int kLargestQuickSize = 19;
  constexpr double kMostSeconds = 30;
  const Problem problem = problem_of(n, options);
  if (n <= kLargestQuickSize) return count(n, options);
  if (problem.is_whole()) return published(n, options.unique);
  if (fastest_engine(problem).forecast(problem) >= kMostSeconds) return std::nullopt;
  return count(n, options);
}

/// Finds the first few solutions that the list lacks, with columns from 0 or 1 as the list has
/// them.
std::vector<std::vector<int>> first_missing(const ListCheck& found, const Options& options) {
  constexpr std::size_t kMost = 5;
  std::vector<std::vector<int>> missing;
  const auto keep_if_missing = [&](std::span<const int> columns) {
    if (found.holds(columns)) return true;
    for (int& column : missing.emplace_back(columns.begin(), columns.end()))
      column += found.base - 1;
    return missing.size() < kMost;
  };
  for_each_solution(found.n, keep_if_missing, options);
  return missing;
}

std::optional<Problem> problem_asked(const Arguments& arguments) {
  const bool is_board = arguments.has_board();
  if (is_board && arguments.options.unique)
    throw std::invalid_argument("--solutions takes --unique for the empty board only");
  if (is_board && arguments.sizes.empty())
    throw std::invalid_argument("--queen, --block and --prefix need N");
  return arguments.only_problem();
}

}  // namespace

ExitCode verify_solutions(const Arguments& arguments, Text path, bool partial, Output& output) {
  const std::optional<Problem> problem = problem_asked(arguments);
  Input input(path, /*most_mebibytes=*/8192);
  ListCheck found(input.lines, problem, arguments.options.unique);
  const std::size_t read = found.valid + found.invalid + found.repeated;

  std::optional<Count> expected;
  std::vector<std::vector<int>> lacked;
  {
    ProgressBar bar(arguments, fmt::format("counting N={}", found.n));
    Options options = bar.attach(arguments.options);
    expected = expected_number(found.n, options);
    options.gpu = false;
    const bool is_asked = !partial || (expected && arguments.format == "json");
    if (is_asked && expected != found.valid) lacked = first_missing(found, options);
    if (is_asked && !expected && lacked.empty()) expected = found.valid;
  }
  const bool has_text = input.lines.number() > 0;
  const bool is_unsolvable = expected == Count();
  if (read == 0 && (partial || (has_text && !is_unsolvable)))
    throw std::invalid_argument(input.lines.name() +
                                " has no solution to check, in any form that is read");
  if (expected && *expected < found.valid)
    throw CheckFailed("the list has more valid solutions than were counted");
  for (const auto& [total, line] : found.totals) {
    // A partial list may state the board's own total.
    const bool is_of_board = partial && expected.value_or(total) == total;
    if (total == read || is_of_board) continue;
    found.faults.push_back(fmt::format("line {} gives a total of {}, but the list has {}", line,
                                       to_string(total), read));
  }
  const std::string missing =
      expected ? to_string(expected->value() - found.valid) : "an unknown number";
  if (arguments.format == "json") {
    output.print(json_text({{"n", found.n},
                            {"read", read},
                            {"valid", found.valid},
                            {"invalid", found.invalid},
                            {"repeated", found.repeated},
                            {"missing", expected ? Json(missing) : Json()},
                            {"first_missing", lacked}}));
  } else {
    output.print(fmt::format("N={}: {} read, {} valid, {} invalid, {} repeated, {} missing",
                             found.n, read, found.valid, found.invalid, found.repeated, missing));
  }
  for (const std::string& fault : found.faults) log::error(input.lines.name() + ", " + fault);
  const bool lacking = !partial && missing != "0";
  if (!lacking) return found.faults.empty() ? kDone : kCheckFailed;
  log::error(fmt::format("{} solution(s) are missing; --partial allows that",
                         expected ? missing : "some"));
  for (const std::vector<int>& columns : lacked)
    log::error(fmt::format("missing: {}", fmt::join(columns, " ")));
  return kCheckFailed;
}

}  // namespace nqueens::app

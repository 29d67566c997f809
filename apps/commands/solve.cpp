#include <fmt/format.h>

#include <iostream>

#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/advice.hpp"
#include "apps/formats/solutions.hpp"

namespace nqueens::app {
namespace {

struct SolveArguments : Arguments {
  std::optional<std::uint64_t> first;
};

Count total_for(int n, const Options& options, const Arguments& arguments) {
  caution_if_long({n}, options);
  ProgressBar bar(arguments, fmt::format("N={}", n));
  const Engine* const named = engine_named(options.engine).engine;
  const bool is_slow_choice = named != nullptr && named->name != fastest_engine(n).name;
  if (is_slow_choice && !options.gpu && problem_of(n, options).is_whole())
    bar.hint_when_long(fmt::format("for the total alone, 'nqueens count {}' is faster", n));
  const Report report = tally(n, bar.attach(options));
  log::debug(fmt::format("the total is by {}", report.engine));
  return report.count.value();
}

ExitCode run_solve(const SolveArguments& arguments, Output& output) {
  // The main job is the two-row search. From this size its total would keep the user waiting.
  constexpr int kTotalByFastestFrom = 18;
  const int n = arguments.sizes.empty() ? read_size(std::cin) : arguments.sizes.front();
  Options counting = arguments.options;
  Options listing = arguments.options;
  if (!arguments.engine_given && arguments.board.empty() && !arguments.has_queens_or_blocks()) {
    listing.engine = main_engine().name;
    if (n < kTotalByFastestFrom && !counting.gpu) counting.engine = listing.engine;
  }
  ask_of(n, counting);  // bad options are refused before any solution is printed
  listing.gpu = false;
  if (!engine_named(listing.engine).can(kList)) listing.engine = "auto";
  print_solutions(n, listing, "plain", arguments.first.value_or(3), output);
  output.print(to_string(total_for(n, counting, arguments)));
  return kDone;
}

}  // namespace

void add_solve(CommandLine& line) {
  auto& to = line.add<SolveArguments>(
      "solve", "Print the first solutions and the total (the default)",
      "nqueens 13\nnqueens solve 8 --first 5\necho 13 | nqueens", run_solve);
  line.size().number("--first", "K", "How many solutions to print (default: 3)", to.first);
  line.engine(kAnything, "dfs up to N=17; then, and for a board, auto").board().gpu();
}

}  // namespace nqueens::app

#include <fmt/format.h>

#include <iostream>

#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/solutions.hpp"
#include "parallel/run/request.hpp"

namespace nqueens::app {
namespace {

struct SolveArguments : Arguments {
  std::optional<std::uint64_t> first;
};

ExitCode run_solve(const SolveArguments& arguments, Output& output) {
  const int n = arguments.sizes.empty() ? read_size(std::cin) : arguments.sizes.front();
  // The main job is the two-row search. From this size its total would keep the user waiting.
  constexpr int kTotalByFastestFrom = 18;
  Options counting = arguments.options, listing = counting;
  if (!arguments.engine_given && arguments.board.empty() && !arguments.has_queens_or_blocks()) {
    listing.engine = main_engine().name;
    if (n < kTotalByFastestFrom && !counting.gpu) counting.engine = listing.engine;
  }
  listing.gpu = false;
  const Request request(n, counting);
  if (!EngineChoice(listing.engine).can(kList)) listing.engine = "auto";
  print_solutions(n, listing, "plain", arguments.first.value_or(3), output);

  Count total;
  {
    ProgressBar bar(arguments, fmt::format("N={}", n));
    if (!counting.gpu && request.question.problem.is_whole() && request.engine.named() != nullptr &&
        request.engine.named()->name != fastest_engine(n).name) {
      bar.hint_when_long(fmt::format("for the total alone, 'nqueens count {}' is faster", n));
    }
    const Report report = tally(n, bar.attach(counting));
    log::debug(fmt::format("the total is by {}", report.engine));
    total = report.count.value();
  }
  output.print(to_string(total));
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

#include <fmt/format.h>

#include <iostream>

#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/solutions.hpp"
#include "parallel/run/request.hpp"

namespace nqueens::app {

ExitCode run_solve(const Arguments& arguments, Output& output) {
  const int n = arguments.sizes.empty() ? read_size(std::cin) : arguments.sizes.front();
  // The main job is the two-row search. From this size its total would keep the user waiting.
  constexpr int kTotalByFastestFrom = 18;
  Options counting = arguments.options, listing = counting;
  if (!arguments.engine_given && !arguments.board && !arguments.has_queens_or_blocks()) {
    listing.engine = main_engine().name;
    if (n < kTotalByFastestFrom && !counting.gpu) counting.engine = listing.engine;
  }
  listing.gpu = false;
  const Request request(n, counting);
  if (!EngineChoice(listing.engine).can(kList)) listing.engine = "auto";
  print_solutions(n, listing, "plain", arguments.limit.value_or(3), output);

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

}  // namespace nqueens::app

#include <fmt/format.h>

#include <iostream>

#include "apps/cli/progress_bar.hpp"
#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/solutions.hpp"
#include "core/engines.hpp"

namespace nqueens::app {

ExitCode run_solve(const Arguments& arguments, Output& output) {
  const int n = arguments.sizes.empty() ? read_size(std::cin) : arguments.sizes.front();
  Options counting = arguments.options, listing = arguments.options;
  if (counting.engine != "reference" && counting.prefix.empty()) listing.engine = "dfs";
  print_solutions(n, listing, "plain", arguments.limit.value_or(3), output);

  Count total;
  {
    ProgressBar bar(arguments, fmt::format("N={}", n));
    if (counting.prefix.empty() && counting.engine != "auto" &&
        find_engine(counting.engine) != &fastest_engine(n)) {
      bar.hint_when_long(fmt::format("for the total alone, 'nqueens count {}' is faster", n));
    }
    total = count(n, bar.attach(counting));
  }
  output.print(to_string(total));
  return kDone;
}

}  // namespace nqueens::app

#include <fmt/format.h>

#include <limits>

#include "apps/cli/progress_bar.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/picture.hpp"
#include "apps/formats/solutions.hpp"

namespace nqueens::app {
namespace {

struct ListArguments : Arguments {
  std::optional<std::uint64_t> limit;
};

ExitCode run_list(const ListArguments& arguments, Output& output) {
  const int n = arguments.size();
  const std::uint64_t limit = arguments.limit.value_or(std::numeric_limits<std::uint64_t>::max());
  ProgressBar bar(arguments, fmt::format("N={}", n), /*streaming=*/true);
  if (arguments.format == "svg") {
    output.print(picture_of_solutions(n, bar.attach(arguments.options),
                                      arguments.limit.value_or(kUsualPictured)));
    return kDone;
  }
  const std::uint64_t printed =
      print_solutions(n, bar.attach(arguments.options), arguments.format, limit, output);
  // A listing that reached its limit may be partial, and a partial sum is never called a total.
  if (arguments.format == "tutorial" && printed < limit) {
    output.print(fmt::format("total: {}", printed));
  }
  return kDone;
}

}  // namespace

void add_list(CommandLine& line) {
  auto& to = line.add<ListArguments>(
      "list", "Print every solution, in order",
      "nqueens list 8 --format board\nnqueens list 32 --limit 3\nnqueens list 10 --unique",
      run_list);
  line.size().number("--limit", "K", "Stop after K solutions", to.limit).unique();
  line.format("plain, numbered, tutorial, board, json, svg").engine(kList).board();
}

}  // namespace nqueens::app

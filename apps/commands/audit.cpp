#include <fmt/format.h>

#include <random>

#include "apps/cli/interruption.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/counts.hpp"
#include "apps/text/strings.hpp"

namespace nqueens::app {
namespace {

std::string describe(const Discrepancy& found) {
  return printable(fmt::format(
      "MISMATCH {}:{} (host {}): piece {} of {} is recorded as {}, but recomputes as {}",
      found.file.string(), found.line, found.host, found.piece,
      name_of({.n = found.n, .board = found.board}), to_string(found.recorded),
      to_string(found.recomputed)));
}

}  // namespace

ExitCode run_audit(const Arguments& arguments, Output& output) {
  const Interruption interruption(/*signals=*/false, arguments.time_limit);
  Options options = arguments.options;
  options.stop = interruption.token();
  AuditRequest request{.sample = arguments.sample,
                       .seed = arguments.seed.value_or(std::random_device()())};
  std::size_t planned = 0;
  request.announce = [&](std::size_t pieces, double core_seconds) {
    planned = pieces;
    output.print(
        fmt::format("recomputing {} piece(s) with seed {} will cost roughly {} of core time",
                    pieces, request.seed, readable_time(core_seconds)));
  };
  const Audit result =
      audit(arguments.paths, request, ProgressBar(arguments, "audit").attach(options));
  if (result.checked == 0) {
    log::error(
        planned == 0
            ? "nothing was checked: no piece has been recorded yet"
            : "nothing was checked: the time limit came before the first piece was recomputed");
    return kUnfinished;
  }

  for (const Discrepancy& found : result.discrepancies) output.print(describe(found));
  const double percent =
      100 * static_cast<double>(result.checked) / static_cast<double>(result.recorded);
  output.print(fmt::format(
      "checked {} of {} recorded pieces ({:.3g}%){}: {}", result.checked, result.recorded, percent,
      result.checked < planned ? " within the time limit" : "",
      result.discrepancies.empty() ? "all agree"
                                   : fmt::format("{} differ", result.discrepancies.size())));
  if (result.discrepancies.empty()) return kDone;
  log::error(
      "the audit failed; to have the work redone, remove each file named and run the same count "
      "again");
  return kCheckFailed;
}

}  // namespace nqueens::app

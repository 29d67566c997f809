#include <fmt/format.h>

#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/counts.hpp"
#include "apps/text/strings.hpp"

namespace nqueens::app {
namespace {

void log_missing(const Report& report) {
  std::string message = fmt::format("{} is unfinished: {} of {} {} pieces are done ({}%)",
                                    name_of(report), report.pieces_done, report.pieces,
                                    report.engine, 100 * report.pieces_done / report.pieces);
  if (report.shards != 0) {
    message += fmt::format("; short shards of {}: --array={}", report.shards,
                           as_ranges(report.short_shards));
  }
  log::error(message);
}

}  // namespace

ExitCode run_merge(const Arguments& arguments, Output& output) {
  const std::vector<Report> reports =
      merge(arguments.paths, ProgressBar(arguments, "merge").attach(arguments.options));
  std::vector<int> sizes;
  sizes.reserve(reports.size());
  for (const Report& report : reports) {
    if (!report.board.empty() && arguments.format == "bfile") {
      throw std::invalid_argument("a b-file holds whole totals, but the checkpoint has a board");
    }
    sizes.push_back(report.n);
  }
  CountPrinter printer(arguments, sizes, sizes.size() > 1, output);
  ExitCode code = kDone;
  for (const Report& report : reports) {
    if (!report.count) {
      log_missing(report);
      code = kUnfinished;
    } else if (code == kDone || arguments.format != "bfile") {  // a b-file ends at the first gap
      printer.print(report);
    }
  }
  return code;
}

}  // namespace nqueens::app

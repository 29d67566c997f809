#include <fmt/format.h>

#include <stdexcept>

#include "apps/cli/interruption.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/counts.hpp"
#include "apps/text/strings.hpp"

namespace nqueens::app {
namespace {

void check_combination(const Arguments& arguments) {
  const bool checkpoint = !arguments.batch.checkpoint.empty();
  if (!checkpoint && arguments.batch.shards != 0) {
    throw std::invalid_argument("--shard needs --checkpoint DIR");
  }
  if (!checkpoint && arguments.time_limit) {
    throw std::invalid_argument("--time-limit needs --checkpoint DIR");
  }
  if (checkpoint && arguments.by_prefix) {
    throw std::invalid_argument("--checkpoint holds whole totals only, not --by-prefix");
  }
  for (const int n : arguments.sizes) {
    if (arguments.by_prefix > n) {
      throw std::invalid_argument(
          fmt::format("--by-prefix must be at most N={}, not {}", n, *arguments.by_prefix));
    }
  }
}

ExitCode count_prefixes(const Arguments& arguments, int rows, CountPrinter& printer) {
  for (const int n : arguments.sizes) {
    ProgressBar bar(arguments, fmt::format("N={}", n), /*streaming=*/true);
    const auto print = [&](std::span<const int> prefix, Count count) {
      printer.print(n, prefix, count);
    };
    count_by_prefix(n, rows, print, bar.attach(arguments.options));
  }
  return kDone;
}

ExitCode unfinished(const Report& report) {
  log::warn(fmt::format(
      "N={} is unfinished: {} of {} pieces are done; the same command goes on from here", report.n,
      report.pieces_done, report.pieces));
  if (report.pieces_saved == 0) {
    log::warn("this run was too short to finish a piece, so it saved no work");
  }
  return kUnfinished;
}

ExitCode count_totals(const Tally& tally, const Arguments& arguments, CountPrinter& printer) {
  const Batch& batch = arguments.batch;
  const Interruption interruption(!batch.checkpoint.empty(), arguments.time_limit);
  Options options = arguments.options;
  options.stop = interruption.token();
  for (const int n : arguments.sizes) {
    const Report report =
        tally(n, ProgressBar(arguments, fmt::format("N={}", n)).attach(options), batch);
    if (report.pieces_done < report.pieces) return unfinished(report);
    if (report.count) {
      log::debug(
          fmt::format("N={} took {} by {}", n, readable_time(report.seconds), report.engine));
      printer.print(report);
    } else {
      log::info(fmt::format("shard {}/{} of N={} is done", batch.shard, batch.shards, n));
    }
  }
  return kDone;
}

}  // namespace

ExitCode count_with(const Tally& tally, const Arguments& arguments, Output& output) {
  check_combination(arguments);
  CountPrinter printer(arguments, arguments.sizes, arguments.several_sizes, output);
  if (arguments.by_prefix) return count_prefixes(arguments, *arguments.by_prefix, printer);
  try {
    return count_totals(tally, arguments, printer);
  } catch (const Stopped&) {
    log::warn(
        "stopped outside the search, with no unsaved work; the same command goes on from here");
    return kUnfinished;
  }
}

ExitCode run_count(const Arguments& arguments, Output& output) {
  return count_with(tally, arguments, output);
}

}  // namespace nqueens::app

#include "parallel/checkpoint/status.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "apps/cli/progress_bar.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/counts.hpp"
#include "apps/formats/text.hpp"
#include "parallel/text/strings.hpp"
#include "parallel/checkpoint/format.hpp"

namespace nqueens::app {
namespace {

using checkpoint::RunStatus;
using checkpoint::Status;

std::string as_json(const Status& status) {
  Json runs = Json::array();
  for (const RunStatus& run : status.runs) {
    runs.push_back({{"host", run.host},
                    {"shard", or_null(run.shards.first())},
                    {"pieces", run.pieces},
                    {"last_seen", checkpoint::utc_text(run.last_seen)},
                    {"state", run.state},
                    {"shards", or_null(run.shards.of)},
                    {"fraction_per_hour", run.share_per_hour},
                    {"speed", or_null(run.speed)},
                    {"shard_ranges", run.shards.ranges}});
  }
  const auto& left = status.progress.seconds_left;
  return json_text({{"n", status.report.n},
                    {"plan", status.report.engine},
                    {"fraction", status.progress.fraction},
                    {"pieces", status.report.pieces},
                    {"pieces_done", status.report.pieces_done},
                    {"seconds_left", left ? Json(*left) : Json()},
                    {"runs", runs},
                    {"fraction_per_hour", status.share_per_hour},
                    {"squares", or_null(status.report.board)},
                    {"plan_version", status.report.plan_version},
                    {"idle_shards", status.idle_shards},
                    {"pieces_repeated", status.pieces_repeated},
                    {"pieces_audited", status.pieces_audited}});
}

std::string outlook(const Status& status) {
  if (status.report.pieces_done == status.report.pieces) return "finished";
  if (status.progress.seconds_left) {
    return fmt::format("{:.3g}% an hour, {} left", 100 * status.share_per_hour,
                       readable_time(*status.progress.seconds_left));
  }
  const bool running =
      std::ranges::any_of(status.runs, [](const RunStatus& run) { return run.state == "running"; });
  if (running && !status.idle_shards.empty()) {
    return fmt::format("it cannot finish until something runs --shard {}/{}",
                       as_ranges(status.idle_shards), status.report.shards);
  }
  return running ? "some run has ended no piece lately, so the time left is unknown"
                 : "nothing is running";
}

std::string as_text(const Status& status) {
  std::string text =
      fmt::format("{} by {}: {:.1f}% done, {} of {} pieces; {}", name_of(status.report),
                  status.plan_name, 100 * status.progress.fraction, status.report.pieces_done,
                  status.report.pieces, outlook(status));
  std::size_t width = 4;
  for (const RunStatus& run : status.runs)
    width = std::max(width, std::min<std::size_t>(run.host.size(), 40));
  constexpr std::string_view kRow = "\n  {:{}}  {:>9}  {:>8}  {:>6}  {:>12}  {}";
  text += fmt::format(kRow, "host", width, "shard", "pieces", "speed", "last seen", "state");
  for (const RunStatus& run : status.runs) {
    text += fmt::format(
        kRow, printable(run.host), width, run.shards.of == 0 ? "-" : run.shards.text(), run.pieces,
        run.speed == 0 ? "-" : fmt::format("{:.2f}x", run.speed),
        readable_time(std::max(1.0, std::difftime(std::time(nullptr), run.last_seen))) + " ago",
        run.state);
  }
  return text;
}

}  // namespace

ExitCode run_status(const Arguments& arguments, Output& output) {
  const bool json = arguments.format == "json";
  for (;; std::this_thread::sleep_for(std::chrono::seconds(5))) {
    ProgressBar bar(arguments, "status");
    const auto all = status_of(
        checkpoint::read_existing(arguments.paths, Resources(bar.attach(arguments.options))),
        arguments.stale_seconds.value_or(checkpoint::kUsualStaleSeconds));
    if (arguments.watch && !json && Output::on_terminal()) output.write("\x1b[H\x1b[J");
    for (const Status& status : all) output.print(json ? as_json(status) : as_text(status));
    if (!arguments.watch) return kDone;
  }
}

}  // namespace nqueens::app

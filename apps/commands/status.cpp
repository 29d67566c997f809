#include "parallel/checkpoint/status.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "apps/cli/progress_bar.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/counts.hpp"
#include "apps/formats/text.hpp"
#include "apps/text/strings.hpp"
#include "parallel/checkpoint/format.hpp"

namespace nqueens::app {
namespace {

using checkpoint::RunStatus;
using checkpoint::Status;

std::string as_json(const Status& status) {
  Json runs = Json::array();
  for (const RunStatus& run : status.runs) {
    runs.push_back({{"host", run.host},
                    {"shard", or_null(run.shard)},
                    {"pieces", run.pieces},
                    {"last_seen", checkpoint::utc_text(run.last_seen)},
                    {"state", run.state},
                    {"shards", or_null(run.shards)},
                    {"fraction_per_hour", run.share_per_hour},
                    {"speed", or_null(run.speed)}});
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
                    {"plan_version", status.report.plan_version}});
}

std::string outlook(const Status& status) {
  if (status.report.pieces_done == status.report.pieces) return "finished";
  if (status.progress.seconds_left) {
    return fmt::format("{:.3g}% an hour, {} left", 100 * status.share_per_hour,
                       readable_time(*status.progress.seconds_left));
  }
  const bool running =
      std::ranges::any_of(status.runs, [](const RunStatus& run) { return run.state == "running"; });
  return running ? "no piece has ended lately, so the time left is unknown" : "nothing is running";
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
        kRow, printable(run.host), width,
        run.shards == 0 ? "-" : fmt::format("{}/{}", run.shard, run.shards), run.pieces,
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
    const auto all = checkpoint::status_of(
        arguments.paths, ProgressBar(arguments, "status").attach(arguments.options));
    if (arguments.watch && !json && Output::on_terminal()) output.write("\x1b[H\x1b[J");
    for (const Status& status : all) output.print(json ? as_json(status) : as_text(status));
    if (!arguments.watch) return kDone;
  }
}

}  // namespace nqueens::app

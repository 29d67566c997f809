#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "apps/cli/progress_bar.hpp"
#include "apps/cli/remedies.hpp"
#include "apps/cli/text.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/counts.hpp"
#include "core/text/dates.hpp"
#include "parallel/api/checkpoints.hpp"

namespace nqueens::app {
namespace {

struct StatusArguments : Arguments {
  std::optional<double> stale_seconds;
  bool watch = false;
};

std::vector<int> disputed_pieces(const Status& status) {
  std::vector<int> pieces;
  pieces.reserve(status.disputes.size());
  for (const Dispute& dispute : status.disputes) pieces.push_back(static_cast<int>(dispute.piece));
  return pieces;
}

Json as_json(const RunStatus& run) {
  return {{"host", run.site.host},
          {"shard", or_null(run.shards.first())},
          {"pieces", run.pieces},
          {"last_seen", run.last_seen ? Json(utc_text(*run.last_seen)) : Json()},
          {"state", run.state},
          {"shards", or_null(run.shards.of)},
          {"fraction_per_hour", run.share_per_hour},
          {"speed", or_null(run.speed)},
          {"shard_ranges", run.shards.ranges},
          {"file", run.file},
          {"process", or_null(run.process)},
          {"gpu", or_null(run.site.gpu)},
          {"gpu_id", or_null(run.site.gpu_id)}};
}

std::string as_json(const Status& status) {
  Json runs = Json::array();
  for (const RunStatus& run : status.runs) runs.push_back(as_json(run));
  Json set_aside = Json::array();
  for (const SetAside& loss : status.set_aside)
    set_aside.push_back({{"file", loss.file}, {"host", loss.host}, {"pieces", loss.pieces}});
  Json failed_gpus = Json::array();
  for (const Site& card : status.failed_gpus)
    failed_gpus.push_back({{"gpu", card.gpu}, {"gpu_id", card.gpu_id}, {"host", card.host}});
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
                    {"pieces_repeated", status.confirmed.repeated},
                    {"pieces_audited", status.confirmed.audited},
                    {"pieces_disputed", status.disputes.size()},
                    {"disputed", disputed_pieces(status)},
                    {"set_aside", set_aside},
                    {"failed_gpus", failed_gpus}});
}

std::string outlook(const Status& status) {
  if (status.report.pieces_done == status.report.pieces)
    return status.disputes.empty() ? "finished" : "no total while a piece is disputed";
  if (status.progress.seconds_left) {
    return fmt::format("{} an hour, {} left", percent(status.share_per_hour),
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

std::string table_of(const std::vector<RunStatus>& runs) {
  constexpr std::string_view kRow = "\n  {:{}}  {:16}  {:>9}  {:>8}  {:>6}  {:>12}  {}";
  constexpr std::size_t kWidestHost = 40;
  std::size_t width = 4;
  for (const RunStatus& run : runs)
    width = std::max(width, std::min(run.site.host.size(), kWidestHost));
  std::string text =
      fmt::format(kRow, "host", width, "file", "shard", "pieces", "speed", "last seen", "state");
  for (const RunStatus& run : runs) {
    const std::string host = run.site.host.empty() ? "-" : printable(run.site.host);
    const std::string shards = run.shards.of == 0 ? "-" : run.shards.text();
    const std::string speed = run.speed == 0 ? "-" : fmt::format("{:.2f}x", run.speed);
    const double silence = std::difftime(std::time(nullptr), run.last_seen.value_or(0));
    const std::string seen = run.last_seen ? readable_time(std::max(1.0, silence)) + " ago" : "-";
    text += fmt::format(kRow, host, width, printable(run.file), shards, run.pieces, speed, seen,
                        run.state);
    if (!run.site.gpu.empty()) text += printable(" on " + run.site.gpu + " " + run.site.gpu_id);
  }
  return text;
}

std::string as_text(const Status& status) {
  std::string text =
      fmt::format("{} by {}: {:.1f}% done, {} of {} pieces; {}", name_of(status.report),
                  status.plan_name, 100 * status.progress.fraction, status.report.pieces_done,
                  status.report.pieces, outlook(status));
  text += table_of(status.runs);
  const auto add_line = [&](const std::string& line) { text += "\n  " + printable(line); };
  for (const SetAside& loss : status.set_aside) {
    add_line(fmt::format("set aside: {} piece(s) of the file {} (host {})", loss.pieces, loss.file,
                         loss.host));
  }
  for (const Site& card : status.failed_gpus) {
    add_line(fmt::format("{} {} (host {}) failed a self-test; its work until then is set aside",
                         card.gpu, card.gpu_id, card.host));
  }
  if (status.disputes.empty()) return text;
  add_line("DISPUTED pieces: " + as_ranges(disputed_pieces(status)));
  add_line(explain(Disputed(status.disputes.front())));
  return text;
}

ExitCode run_status(const StatusArguments& arguments, Output& output) {
  constexpr std::string_view kClearScreen = "\x1b[H\x1b[J";
  const bool json = arguments.format == "json";
  for (;;) {
    ProgressBar bar(arguments, "status");
    Checkpoints checkpoints(arguments.paths, bar.attach(arguments.options),
                            arguments.only_problem());
    const auto all = checkpoints.status(arguments.stale_seconds.value_or(kUsualStaleSeconds));
    if (arguments.watch && !json && Output::on_terminal()) output.write(kClearScreen);
    for (const Status& status : all) output.print(json ? as_json(status) : as_text(status));
    std::ignore = checkpoints.judge();  // it fails whenever merge would
    if (!arguments.watch) return kDone;
    std::this_thread::sleep_for(std::chrono::seconds(5));
  }
}

}  // namespace

void add_status(CommandLine& line) {
  auto& to =
      line.add<StatusArguments>("status", "Show how the counts in checkpoints are going",
                                "nqueens status q29\nnqueens status q29 --watch", run_status);
  line.paths().format("plain, json").flag("--watch", "Repeat every five seconds", to.watch);
  line.time("--stale", "How long a silence means stalled (default: 90s)", to.stale_seconds)
      .only_size();
}

}  // namespace nqueens::app

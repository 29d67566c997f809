#include "parallel/api/status.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include "apps/cli/progress_bar.hpp"
#include "apps/cli/text.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/counts.hpp"
#include "parallel/checkpoint/format.hpp"
#include "parallel/evidence/summary.hpp"

namespace nqueens::app {
namespace {

struct StatusArguments : Arguments {
  std::optional<double> stale_seconds;
  bool watch = false;
};

using checkpoint::RunStatus;
using checkpoint::Status;

std::vector<int> disputed_pieces(const Status& status) {
  std::vector<int> pieces;
  pieces.reserve(status.disputes.size());
  for (const checkpoint::Dispute& dispute : status.disputes) pieces.push_back(dispute.piece);
  return pieces;
}

std::string as_json(const Status& status) {
  Json runs = Json::array(), set_aside = Json::array();
  for (const RunStatus& run : status.runs) {
    const checkpoint::Header& header = run.source->header;
    runs.push_back({{"host", header.site.host},
                    {"shard", or_null(header.shards.first())},
                    {"pieces", run.source->receipts},
                    {"last_seen", run.last_seen ? Json(utc_text(*run.last_seen)) : Json()},
                    {"state", run.state},
                    {"shards", or_null(header.shards.of)},
                    {"fraction_per_hour", run.share_per_hour},
                    {"speed", or_null(run.speed)},
                    {"shard_ranges", header.shards.ranges},
                    {"file", header.file},
                    {"process", or_null(run.process)},
                    {"gpu", or_null(header.site.gpu)},
                    {"gpu_id", or_null(header.site.gpu_id)}});
  }
  for (const auto& [source, pieces] : status.set_aside) {
    set_aside.push_back(
        {{"file", source->header.file}, {"host", source->header.site.host}, {"pieces", pieces}});
  }
  Json failed_gpus = Json::array();
  for (const checkpoint::Site& card : status.failed_gpus)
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

std::string as_text(const Status& status) {
  std::string text =
      fmt::format("{} by {}: {:.1f}% done, {} of {} pieces; {}", name_of(status.report),
                  status.plan_name, 100 * status.progress.fraction, status.report.pieces_done,
                  status.report.pieces, outlook(status));
  std::size_t width = 4;
  for (const RunStatus& run : status.runs)
    width = std::max(width, std::min<std::size_t>(run.source->header.site.host.size(), 40));
  constexpr std::string_view kRow = "\n  {:{}}  {:16}  {:>9}  {:>8}  {:>6}  {:>12}  {}";
  text +=
      fmt::format(kRow, "host", width, "file", "shard", "pieces", "speed", "last seen", "state");
  for (const RunStatus& run : status.runs) {
    const checkpoint::Header& header = run.source->header;
    const double silence = std::difftime(std::time(nullptr), run.last_seen.value_or(0));
    text += fmt::format(
        kRow, header.site.host.empty() ? "-" : printable(header.site.host), width,
        printable(header.file), header.shards.of == 0 ? "-" : header.shards.text(),
        run.source->receipts, run.speed == 0 ? "-" : fmt::format("{:.2f}x", run.speed),
        run.last_seen ? readable_time(std::max(1.0, silence)) + " ago" : "-", run.state);
    if (!header.site.gpu.empty())
      text += printable(" on " + header.site.gpu + " " + header.site.gpu_id);
  }
  for (const auto& [source, pieces] : status.set_aside) {
    text += "\n" + printable(fmt::format("  set aside: {} piece(s) of the file {} (host {})",
                                         pieces, source->header.file, source->header.site.host));
  }
  for (const checkpoint::Site& card : status.failed_gpus) {
    text += "\n" + printable(fmt::format(
                       "  {} {} (host {}) failed a self-test; its work until then is set aside",
                       card.gpu, card.gpu_id, card.host));
  }
  if (status.disputes.empty()) return text;
  return text + fmt::format("\n  DISPUTED pieces: {}\n  {}", as_ranges(disputed_pieces(status)),
                            printable(status.disputes.front().text));
}

ExitCode run_status(const StatusArguments& arguments, Output& output) {
  const bool json = arguments.format == "json";
  for (;; std::this_thread::sleep_for(std::chrono::seconds(5))) {
    ProgressBar bar(arguments, "status");
    const double stale = arguments.stale_seconds.value_or(checkpoint::kUsualStaleSeconds);
    const Resources resources(bar.attach(arguments.options));
    const checkpoint::Reader reader =
        checkpoint::observe(arguments.paths, resources, stale, arguments.only_problem());
    const auto all = status_of(reader, stale);
    if (arguments.watch && !json && Output::on_terminal()) output.write("\x1b[H\x1b[J");
    for (const Status& status : all) output.print(json ? as_json(status) : as_text(status));
    check_all(reader.evidence(), resources);
    if (!arguments.watch) return kDone;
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

#include <fmt/format.h>

#include <map>
#include <random>
#include <set>

#include "apps/cli/interruption.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/remedies.hpp"
#include "apps/cli/text.hpp"
#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/counts.hpp"

namespace nqueens::app {
namespace {

struct AuditArguments : Arguments {
  std::optional<std::uint64_t> sample, seed;
  std::optional<double> sample_seconds;
  std::string host, save;
};

std::string describe(const Discrepancy& found) {
  return printable(fmt::format(
      "MISMATCH {}:{} (host {}): piece {} of {} is recorded as {}, but recomputes as {}",
      found.file.string(), found.line, found.host, found.piece,
      name_of({.n = found.n, .board = found.board}), to_string(found.recorded),
      to_string(found.recomputed)));
}

std::string as_json(const Audit& result, std::size_t planned, std::uint64_t seed) {
  Json found = Json::array();
  for (const Discrepancy& one : result.discrepancies) {
    found.push_back({{"file", one.file.string()},
                     {"line", one.line},
                     {"host", one.host},
                     {"n", one.n},
                     {"squares", or_null(one.board)},
                     {"piece", one.piece},
                     {"recorded", to_string(one.recorded)},
                     {"recomputed", to_string(one.recomputed)}});
  }
  Json pieces = Json::array();
  for (const AuditedPiece& one : result.pieces) {
    pieces.push_back({{"piece", one.piece},
                      {"host", or_null(one.host)},
                      {"agrees", one.agrees},
                      {"n", one.n},
                      {"squares", or_null(one.board)},
                      {"file", or_null(one.file)}});
  }
  return json_text({{"recorded", result.recorded},
                    {"planned", planned},
                    {"checked", result.checked},
                    {"seed", std::to_string(seed)},
                    {"discrepancies", found},
                    {"pieces", pieces},
                    {"audited_before", result.audited_before}});
}

std::string as_text(const Audit& result, std::size_t planned, bool stopped) {
  std::string text;
  for (const Discrepancy& found : result.discrepancies) text += describe(found) + '\n';
  std::map<std::pair<int, std::string>, std::vector<int>> by_count;
  for (const AuditedPiece& one : result.pieces)
    by_count[{one.n, one.board}].push_back(static_cast<int>(one.piece));
  std::string cut_short;
  if (stopped && result.checked < planned)
    cut_short = Interruption::signalled() ? " before the signal" : " within the time limit";
  text += fmt::format(
      "checked {} of {} recorded pieces ({}){}: {}", result.checked, result.recorded,
      percent(static_cast<double>(result.checked) / static_cast<double>(result.recorded)),
      cut_short,
      result.discrepancies.empty() ? "all agree"
                                   : fmt::format("{} differ", result.discrepancies.size()));
  for (const auto& [count, pieces] : by_count)
    text += fmt::format("\nthe pieces of {}: {}",
                        name_of({.n = count.first, .board = count.second}), as_ranges(pieces));
  if (result.audited_before > 0)
    text += fmt::format("\nsaved audits already agree with {}", result.audited_before);
  return text;
}

/// Returns the shorter of the two limits, of which either may be absent.
std::optional<double> time_allowed(const AuditArguments& arguments) {
  if (!arguments.time_limit) return arguments.sample_seconds;
  return std::min(*arguments.time_limit, arguments.sample_seconds.value_or(*arguments.time_limit));
}

AuditRequest request_of(const AuditArguments& arguments) {
  AuditRequest request{
      .sample = arguments.sample.value_or(arguments.piece ? SIZE_MAX : AuditRequest().sample),
      .seed = arguments.seed.value_or(std::random_device()()),
      .piece = arguments.piece,
      .last_piece = arguments.last_piece,
      .host = arguments.host,
      .save = arguments.save};
  if (const auto only = arguments.only_problem()) request.size = only->size();
  return request;
}

std::string announcement(const AuditArguments& arguments, std::uint64_t seed, std::size_t pieces,
                         double core_seconds) {
  if (arguments.sample_seconds) {
    return fmt::format("recomputing pieces with seed {} for up to {}", seed,
                       readable_time(*arguments.sample_seconds));
  }
  std::string text = fmt::format("recomputing {} piece(s) with seed {}", pieces, seed);
  // A record has no times to forecast from, and a GPU's say little.
  if (core_seconds == 0) return text;
  return text + fmt::format(" will cost roughly {} of core time", readable_time(core_seconds));
}

void log_remedies(const Audit& result) {
  std::set<std::string> remedies;
  for (const Discrepancy& found : result.discrepancies) {
    remedies.insert(found.file_id.empty() ? "the record has a wrong value"
                                          : "before you count again, run: " +
                                                discard_command(found.checkpoint, found.file_id));
  }
  log::error(kEarlierRecordsAreVoid);
  for (const std::string& remedy : remedies) log::error("the audit failed; " + remedy);
  if (result.save_error.empty()) return;
  log::error("THE FINDING IS LOST unless you act on it now, since the audit was not saved: " +
             result.save_error);
}

ExitCode run_audit(const AuditArguments& arguments, Output& output) {
  const Interruption interruption(/*signals=*/true, time_allowed(arguments));
  Options options = arguments.options;
  options.stop = interruption.token();
  const bool json = arguments.format == "json";
  std::size_t planned = 0;
  AuditRequest request = request_of(arguments);
  request.announce = [&](std::size_t pieces, double core_seconds) {
    planned = pieces;
    const std::string text = announcement(arguments, request.seed, pieces, core_seconds);
    if (json) return log::info(text);
    output.print(text);
  };
  const Audit result =
      audit(arguments.paths, request, ProgressBar(arguments, "audit").attach(options));
  const bool was_stopped = options.stop.stop_requested();
  if (result.checked == 0 && (result.audited_before == 0 || was_stopped)) {
    log::error(planned == 0
                   ? "nothing was checked: no piece has been recorded yet"
                   : "nothing was checked: it was stopped before the first piece was recomputed");
    return kUnfinished;
  }

  output.print(json ? as_json(result, planned, request.seed)
                    : as_text(result, planned, was_stopped));
  if (result.discrepancies.empty()) return Interruption::signalled() ? kUnfinished : kDone;
  log_remedies(result);
  return kCheckFailed;
}

}  // namespace

void add_audit(CommandLine& line) {
  auto& to = line.add<AuditArguments>(
      "audit", "Recompute a sample of a checkpoint by another method",
      "nqueens audit q23\nnqueens audit q23 --sample 100 --seed 7 --time-limit 1h", run_audit);
  const auto take_sample = [&](Text text) {
    if (is_letter(text.back())) to.sample_seconds = parse_duration(text, "--sample");
    to.sample = to.sample_seconds ? SIZE_MAX : parse_whole("--sample", text, 1, SIZE_MAX);
  };
  line.paths()
      .option("--sample", "K|TIME", "How many pieces (default: 16), or a time such as 5m",
              take_sample)
      .number("--seed", "S", "Picks the pieces (default: random)", to.seed)
      .piece("Only this piece, or a range, as in 5..8")
      .text("--host", "NAME", "Only the pieces that this host recorded", to.host)
      .text("--save", "DIR", "Keep the results in DIR, and choose pieces that it lacks", to.save)
      .time("--time-limit", "Stop by then, and report what was checked", to.time_limit);
  line.format("plain, json").memory().only_size();
}

}  // namespace nqueens::app

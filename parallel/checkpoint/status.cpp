#include "parallel/checkpoint/status.hpp"

#include <sys/stat.h>

#include <algorithm>
#include <numeric>

#include "parallel/checkpoint/journal.hpp"
#include "parallel/checkpoint/ledger.hpp"

namespace nqueens::checkpoint {
namespace {

/// A live run shows itself every two seconds. This allows for clocks and for NFS's cached times.
constexpr double kStalledAfter = 90;
constexpr double kRecentSeconds = 600, kHour = 3600;

std::optional<std::time_t> modified(const std::filesystem::path& path) {
  struct stat about {};
  return stat(path.c_str(), &about) == 0 ? std::optional(about.st_mtime) : std::nullopt;
}

/// A file, and the effort that it has done.
struct Run {
  Run(const Source& source, std::time_t now) : source(&source), age(source.elapsed) {
    const auto started = parse_utc(source.header.started),
               beat = modified(heartbeat_of(source.path));
    last_seen = beat.value_or(started ? *started + static_cast<std::time_t>(source.elapsed) : 0);
    if (!beat) return;
    state = std::difftime(now, *beat) < kStalledAfter ? "running" : "stalled";
    if (started) age = std::max(age, std::difftime(*beat, *started + 1));
  }

  /// Long enough to hold several of its pieces.
  [[nodiscard]] double window() const {
    const double per_piece =
        source->cpu_seconds / static_cast<double>(std::max<std::size_t>(source->records, 1));
    return std::min(age, std::max(kRecentSeconds, 10 * per_piece));
  }
  [[nodiscard]] double rate() const { return age > 0 ? effort / age : 0; }
  [[nodiscard]] double rate_per_thread() const {
    return rate() / std::max(1, source->header.site.threads);
  }

  const Source* source;
  double age;
  std::time_t last_seen;
  std::string_view state = "ended";
  double effort = 0, recent_effort = 0;
};

/// A run that was killed looks stalled, until another has taken over its work.
void excuse_replaced(std::vector<Run>& runs, bool complete) {
  std::map<std::pair<int, int>, std::time_t> latest_start;
  for (const Run& run : runs) {
    const Header& header = run.source->header;
    std::time_t& latest = latest_start[{header.shard, header.shards}];
    latest = std::max(latest, parse_utc(header.started).value_or(0));
  }
  for (Run& run : runs) {
    const Header& header = run.source->header;
    const bool replaced = latest_start[{header.shard, header.shards}] >
                          std::max(run.last_seen, parse_utc(header.started).value_or(0));
    if (run.state == "stalled" && (complete || replaced)) run.state = "ended";
  }
}

double median_rate(const std::vector<Run>& runs) {
  std::vector<double> rates;
  for (const Run& run : runs) {
    if (run.rate() > 0) rates.push_back(run.rate_per_thread());
  }
  std::ranges::sort(rates);
  return rates.empty() ? 1 : rates[rates.size() / 2];
}

Status status_of(const Account& account, std::time_t now) {
  std::vector<Run> runs;
  runs.reserve(account.sources.size());
  for (const Source& source : account.sources) runs.emplace_back(source, now);
  excuse_replaced(runs, account.complete());
  double total = 0, done = 0;
  for (PieceId piece = 0; piece < account.entries.size(); ++piece) {
    const Entry& entry = account.entries[piece];
    const double effort = account.plan->effort(piece);
    total += effort;
    if (!entry.done()) continue;
    Run& run = runs[entry.source];
    done += effort;
    run.effort += effort;
    if (entry.elapsed >= run.age - run.window()) run.recent_effort += effort;
  }

  Status status{.report = {.n = account.problem.size(),
                           .engine = std::string(account.engine->name),
                           .pieces = account.entries.size(),
                           .pieces_done = account.done,
                           .board = account.problem.text(),
                           .plan_version = account.engine->plan_version},
                .progress = {.fraction = done / total}};
  const double median = median_rate(runs);
  std::ranges::sort(runs, {}, [](const Run& run) {
    const Header& header = run.source->header;
    return std::tie(header.shard, header.started, header.site.host, header.file);
  });
  for (const Run& run : runs) {
    const Header& header = run.source->header;
    if (run.state == "running" && run.age > 0)
      status.share_per_hour += kHour * run.recent_effort / run.window() / total;
    status.runs.push_back({header.site.host, header.shard, header.shards, run.source->records,
                           run.last_seen, run.state, kHour * run.rate() / total,
                           run.rate_per_thread() / median});
  }
  if (account.complete()) {
    status.progress.seconds_left = 0;
  } else if (status.share_per_hour > 0) {
    status.progress.seconds_left = kHour * (1 - status.progress.fraction) / status.share_per_hour;
  }
  return status;
}

}  // namespace

std::vector<Status> status_of(const std::vector<std::filesystem::path>& paths,
                              const Options& options) {
  const Ledger ledger = read_existing(paths, Resources(options), Ledger::Keep::kEverySource);
  std::vector<Status> all;
  for (const auto& [key, account] : ledger.accounts())
    all.emplace_back(status_of(account, std::time(nullptr))).plan_name = ledger.plan_name(account);
  return all;
}

}  // namespace nqueens::checkpoint

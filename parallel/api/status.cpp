#include "parallel/api/status.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/basics/clock.hpp"
#include "parallel/evidence/summary.hpp"

namespace nqueens {
namespace {

using checkpoint::Account;
using checkpoint::Entry;
using checkpoint::Header;
using checkpoint::Pulse;
using checkpoint::Reader;
using checkpoint::shard_of;
using checkpoint::Shards;
using checkpoint::Source;

constexpr double kRecentSeconds = 600, kHour = 3600;

/// Returns when the run was last alive, by this machine's clock. A time in the future is from a
/// wrong clock.
double time_of(const Pulse& pulse) {
  const double now = unix_seconds();
  if (pulse.has_changed) return now;
  return pulse.beat.time <= now ? pulse.beat.time : std::min(pulse.modified, now);
}

bool is_stale(const Pulse& pulse, double stale_seconds) {
  return unix_seconds() - time_of(pulse) >= stale_seconds;
}

/// A file, and the effort that it has done.
struct Run {
  Run(const Source& source, const Pulse* pulse, double stale_seconds)
      : source(&source), age(source.elapsed) {
    const auto started = parse_utc(source.header.started);
    last_seen = started ? *started + static_cast<std::time_t>(source.elapsed) : 0;
    if (source.is_record()) state = "record";
    if (pulse == nullptr) return;
    process = pulse->beat.process;
    last_seen = static_cast<std::time_t>(time_of(*pulse));
    state = is_stale(*pulse, stale_seconds) ? "stalled" : "running";
    age = std::max(age, pulse->beat.elapsed);
  }

  /// The time over which the run's rate is measured. It is long enough to hold several pieces.
  [[nodiscard]] double window() const {
    const double per_piece =
        source->cpu_seconds / static_cast<double>(std::max<std::size_t>(source->receipts, 1));
    return std::min(age, std::max(kRecentSeconds, 10 * per_piece));
  }
  [[nodiscard]] double rate() const { return age > 0 ? effort / age : 0; }
  [[nodiscard]] double recent_rate() const { return age > 0 ? recent_effort / window() : 0; }
  [[nodiscard]] double rate_per_thread() const {
    return rate() / std::max(1, source->header.site.threads);
  }

  const Source* source;
  double age;
  std::time_t last_seen;
  int process = 0;
  std::string_view state = "ended";
  double effort = 0, recent_effort = 0;
};

/// A run that was killed looks stalled, until another has taken over its work.
void excuse_replaced(std::vector<Run>& runs, bool complete) {
  std::map<Shards, std::time_t> latest_start;
  for (const Run& run : runs) {
    const Header& header = run.source->header;
    std::time_t& latest = latest_start[header.shards];
    latest = std::max(latest, parse_utc(header.started).value_or(0));
  }
  for (Run& run : runs) {
    const Header& header = run.source->header;
    const std::time_t last_alive = std::max(run.last_seen, parse_utc(header.started).value_or(0));
    const bool replaced = latest_start[header.shards] > last_alive;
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

/// Shares the work that is left among the live runs that may do it.
class Outlook {
 public:
  explicit Outlook(const std::vector<Run>& runs) {
    for (const Run& run : runs) {
      if (run.state == "running") crews_[run.source->header.shards].rate += run.recent_rate();
    }
    for (const auto& [shards, crew] : crews_) divisions_.insert(shards.of);
  }

  /// Adds a piece that is still to do. Returns whether any live run will do it.
  bool add(PieceId piece, double effort) {
    Crew* const crew = crew_for(piece);
    double& backlog = crew != nullptr ? crew->effort : unclaimed_;
    backlog += effort;
    return crew != nullptr || divisions_.contains(0);
  }

  /// Returns nothing if the live runs cannot finish the count. Sharded runs do their own pieces,
  /// and runs with no shard do whatever those leave.
  [[nodiscard]] std::optional<double> seconds_left() const {
    const double helpers = crews_.contains({}) ? crews_.at({}).rate : 0;
    const auto is_enough = [&](double seconds) {
      double left = unclaimed_;
      for (const auto& [shards, crew] : crews_)
        left += std::max(0.0, crew.effort - crew.rate * seconds);
      return left <= helpers * seconds;
    };
    double low = 1e-3, high = 1e18;
    if (!is_enough(high)) return std::nullopt;
    while (high > 1.001 * low) {
      const double middle = std::sqrt(low * high);
      double& bound = is_enough(middle) ? high : low;
      bound = middle;
    }
    return high;
  }

 private:
  /// A crew is the live runs that have the same shards.
  struct Crew {
    double rate = 0, effort = 0;
  };

  Crew* crew_for(PieceId piece) {
    for (const int of : divisions_) {
      if (of == 0) continue;
      const int shard = shard_of(piece, of);
      const auto [known, is_new] = crew_of_shard_.try_emplace({of, shard}, nullptr);
      for (auto crew = crews_.begin(); is_new && crew != crews_.end(); ++crew) {
        if (crew->first.of == of && crew->first.has_shard(shard)) known->second = &crew->second;
      }
      if (known->second != nullptr) return known->second;
    }
    return nullptr;
  }

  std::map<Shards, Crew> crews_;
  std::set<int> divisions_;
  std::map<std::pair<int, int>, Crew*> crew_of_shard_;
  double unclaimed_ = 0;
};

/// Returns the account's runs, each with the effort of the pieces that it has given the total.
std::vector<Run> runs_of(const Reader& reader, const Account& account, const Plan& plan,
                         double stale_seconds) {
  std::vector<Run> runs;
  std::map<const Source*, std::size_t> places;
  for (const auto& [file, source] : account.sources) {
    if (!source.is_work()) continue;
    places[&source] = runs.size();
    runs.emplace_back(source, reader.pulse_of(source), stale_seconds);
  }
  excuse_replaced(runs, account.complete());
  account.for_each_piece([&](PieceId piece, const Entry& entry) {
    const double effort = plan.effort(piece);
    Run& run = runs[places.at(&entry.source())];
    run.effort += effort;
    if (entry.elapsed >= run.age - run.window()) run.recent_effort += effort;
  });
  std::ranges::sort(runs, {}, [](const Run& run) {
    const Header& header = run.source->header;
    return std::tie(header.shards.ranges, header.started, header.site.host, header.file);
  });
  return runs;
}

void add_runs(const std::vector<Run>& runs, double total_effort, Status& status) {
  const double median = median_rate(runs);
  for (const Run& run : runs) {
    if (run.state == "running") status.share_per_hour += kHour * run.recent_rate() / total_effort;
    const Header& header = run.source->header;
    status.runs.push_back(
        {.file = header.file,
         .site = header.site,
         .shards = header.shards,
         .pieces = run.source->receipts,
         .process = run.process,
         .last_seen = run.state == "record" ? std::nullopt : std::optional(run.last_seen),
         .state = run.state,
         .share_per_hour = kHour * run.rate() / total_effort,
         .speed = run.rate_per_thread() / median});
  }
}

Status status_of_plan(const Reader& reader, const Account& account, double stale_seconds) {
  Status status{.report = summarise(account),
                .plan_name = reader.evidence().plan_name(account),
                .confirmed = account.confirmed(),
                .failed_gpus = failed_gpus_in(reader.evidence()),
                .set_aside = set_aside_in(account)};
  for (const PieceId piece : account.disputed())
    status.disputes.push_back(dispute_of(account, piece));

  const auto plan = account.scheme().plan;
  const std::vector<Run> runs = runs_of(reader, account, *plan, stale_seconds);
  double total_effort = 0;
  for (const Run& run : runs) total_effort += run.effort;
  Outlook outlook(runs);
  std::set<int> idle;
  const int shards = status.report.shards;
  for (PieceId piece = 0; piece < account.id.pieces; ++piece) {
    if (account.counted(piece) != nullptr) continue;
    const double effort = plan->effort(piece);
    total_effort += effort;
    if (!outlook.add(piece, effort) && shards != 0) idle.insert(shard_of(piece, shards));
  }
  status.idle_shards.assign(idle.begin(), idle.end());
  status.progress = {share_done(account), account.complete() ? 0 : outlook.seconds_left()};
  add_runs(runs, total_effort, status);
  return status;
}

}  // namespace

// A run whose file is much older than the newest heartbeat's is stalled by the file system's own
// clock, which leaves no doubt.
bool has_doubtful_run(const Reader& reader, double stale_seconds) {
  double newest = 0;
  double newest_stale = -1e18;
  for (const Account* account : reader.evidence().accounts()) {
    if (account->complete()) continue;
    for (const auto& [file, source] : account->sources) {
      const Pulse* const pulse = reader.pulse_of(source);
      if (pulse == nullptr) continue;
      newest = std::max(newest, pulse->modified);
      if (is_stale(*pulse, stale_seconds)) newest_stale = std::max(newest_stale, pulse->modified);
    }
  }
  return newest - newest_stale < stale_seconds;
}

std::vector<Status> status_of(const Reader& reader, double stale_seconds) {
  std::vector<Status> all;
  for (const Account* account : reader.evidence().accounts())
    all.push_back(status_of_plan(reader, *account, stale_seconds));
  return all;
}

}  // namespace nqueens

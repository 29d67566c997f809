// How the counts in a checkpoint are going. It only reads.
#pragma once

#include <nqueens/nqueens.hpp>

#include <ctime>
#include <string_view>

#include "parallel/checkpoint/reader.hpp"

namespace nqueens::checkpoint {

/// A live run shows itself every two seconds. This allows for busy machines.
inline constexpr double kUsualStaleSeconds = 90;

struct RunStatus {
  const Source* source;
  int process;  ///< 0 if it has no heartbeat
  std::optional<std::time_t> last_seen;
  std::string_view state;  ///< "running", "ended", "stalled" or "record"
  double share_per_hour;   ///< of the whole count
  double speed;            ///< of one of its threads, over the median run's; 0 if unknown
};

struct Status {
  Report report;              ///< its size, board, engine, pieces and shards
  Progress progress{};        ///< with no time left while the runs at work cannot finish the count
  double share_per_hour = 0;  ///< lately, of the runs that are running
  std::vector<RunStatus> runs{};
  std::string plan_name{};         ///< for people to read
  std::vector<int> idle_shards{};  ///< unfinished, and with no live run
  Account::Confirmed confirmed{};
  std::vector<Dispute> disputes{};
  std::vector<Site> failed_gpus{};
  std::vector<std::pair<const Source*, std::size_t>> set_aside{};  ///< with their numbers of pieces
};

/// Reads the paths. If a run seems stalled, it watches for up to five seconds whether its heartbeat
/// changes, since either clock may be wrong.
Reader observe(const std::vector<std::filesystem::path>& paths, const Resources& resources,
               double stale_seconds, const std::optional<Problem>& only = std::nullopt);

/// A run that has been silent for `stale_seconds` is stalled. The result points into the reader.
std::vector<Status> status_of(const Reader& reader, double stale_seconds);

}  // namespace nqueens::checkpoint

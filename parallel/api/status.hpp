// How the counts in a checkpoint are going. It only reads.
#pragma once

#include <nqueens/nqueens.hpp>

#include <ctime>
#include <string_view>

#include "parallel/api/dossier.hpp"
#include "parallel/checkpoint/reader.hpp"

namespace nqueens {

/// A live run shows itself every two seconds. This allows for busy machines.
inline constexpr double kUsualStaleSeconds = 90;

struct RunStatus {
  std::string file;
  Site site;
  checkpoint::Shards shards;
  std::size_t pieces;
  int process;  ///< 0 if it has no heartbeat
  std::optional<std::time_t> last_seen;
  std::string_view state;  ///< "running", "ended", "stalled" or "record"
  double share_per_hour;   ///< of the whole count
  double speed;            ///< of one of its threads, over the median run's; 0 if unknown
};

struct Status {
  Report report;              ///< its size, board, engine, pieces and shards
  Progress progress{};        ///< it has no time left if the live runs cannot finish the count
  double share_per_hour = 0;  ///< the recent rate of the live runs
  std::vector<RunStatus> runs{};
  std::string plan_name{};         ///< for people to read
  std::vector<int> idle_shards{};  ///< unfinished, and with no live run
  checkpoint::Account::Confirmed confirmed{};
  std::vector<checkpoint::Dispute> disputes{};
  std::vector<Site> failed_gpus{};
  std::vector<SetAside> set_aside{};
};

/// Whether some run looks stalled, and might only have another clock than this machine.
bool has_doubtful_run(const checkpoint::Reader& reader, double stale_seconds);

/// Returns the status of each plan of each problem. A run that has been silent for `stale_seconds`
/// is stalled.
std::vector<Status> status_of(const checkpoint::Reader& reader, double stale_seconds);

}  // namespace nqueens

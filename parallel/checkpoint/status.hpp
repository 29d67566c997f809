// How the counts in a checkpoint are going. It only reads.
#pragma once

#include <nqueens/nqueens.hpp>

#include <ctime>
#include <string_view>

namespace nqueens::checkpoint {

struct RunStatus {
  std::string host;
  int shard, shards;
  std::size_t pieces;
  std::time_t last_seen;
  std::string_view state;  ///< "running", "ended" or "stalled"
  double share_per_hour;   ///< of the whole count
  double speed;            ///< of one of its threads, over the median run's; 0 if unknown
};

struct Status {
  Report report;  ///< its size, board, engine and pieces
  Progress progress;
  double share_per_hour = 0;  ///< lately, of the runs that are running
  std::vector<RunStatus> runs{};
  std::string plan_name{};  ///< for people to read
};

std::vector<Status> status_of(const std::vector<std::filesystem::path>& paths,
                              const Options& options);

}  // namespace nqueens::checkpoint

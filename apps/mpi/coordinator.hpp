// Rank 0: runs the command, computes like any rank, and hands out pieces on demand. It alone
// touches the checkpoint, with a file for each rank.
#pragma once

#include <set>
#include <vector>

#include "apps/mpi/channel.hpp"
#include "parallel/api/executor.hpp"

namespace nqueens::app::mpi {

class Coordinator {
 public:
  /// Waits for every worker's hello.
  explicit Coordinator(Channel& channel);
  Coordinator(const Coordinator&) = delete;
  Coordinator& operator=(const Coordinator&) = delete;

  /// Dismisses the workers.
  ~Coordinator();

  /// Has all the ranks compute the pieces that the dispatcher hands out.
  void execute(const Job& job, Dispatcher& dispatcher);

  /// Whether a rank has stopped answering, so that the job must be aborted.
  [[nodiscard]] bool has_lost_a_rank() const { return lost_; }

 private:
  void attend(Dispatcher& dispatcher, const std::vector<int>& site_of_rank, Ending& ending);

  /// Any fault in a rank's update ends the job in that rank's name. Returns whether it is done.
  bool take(const Message& update, int site, Dispatcher& dispatcher, Ending& ending);
  void serve(const Message& update, int site, Dispatcher& dispatcher, bool halted);
  void tell_all(Kind kind, const Json& body = {});

  Channel& channel_;
  std::vector<std::vector<checkpoint::Site>> sites_;  ///< by rank
  std::string fingerprint_;                           ///< the present job's
  std::set<int> faulty_;  ///< ranks that have sent nonsense, whose later results are not trusted
  bool lost_ = false;
};

}  // namespace nqueens::app::mpi

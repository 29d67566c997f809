#include "apps/mpi/greeting.hpp"

#include <set>

#include "apps/cli/log.hpp"
#include "parallel/host/clock.hpp"
#include "core/text/strings.hpp"

namespace nqueens::app::mpi {
namespace {

void refuse(const std::string& who, const std::string& why) {
  log::error(who + " " + why + "; every rank must run a release that speaks the protocol of " +
             version());
  Channel::abort(kBadInput);
}

}  // namespace

void greet(Channel& channel, int protocol) {
  // MPI starts all the ranks together. The others wait longer, so that rank 0 speaks first.
  const double patience = channel.rank() == 0 ? 15 : 30;
  const Json own{{"protocol", protocol}, {"program", version()}};
  std::set<int> awaited;
  for (int rank = 0; rank < (channel.rank() == 0 ? channel.ranks() : 1); ++rank) {
    if (rank == channel.rank()) continue;
    channel.send(rank, Kind::kGreeting, own);
    awaited.insert(rank);
  }
  for (Stopwatch silence; !awaited.empty();) {
    if (const auto other = channel.poll(Kind::kGreeting)) {
      if (other->body.value("protocol", 0) != protocol && channel.rank() == 0) {
        refuse("rank " + std::to_string(other->from),
               "runs release " + other->body.value("program", "?") + ", with another protocol");
      }
      awaited.erase(other->from);
      silence = {};
    } else if (silence.seconds() > patience) {
      refuse("rank " + as_ranges({awaited.begin(), awaited.end()}),
             "did not answer the greeting, and probably runs release 1.0");
    }
  }
}

}  // namespace nqueens::app::mpi

// Chooses one run's pieces so that it keeps clear of the other runs, with no locks and no server.
//
// A run claims pieces some time before it begins them, and publishes its claims in its heartbeat.
// It measures how long news takes to arrive, whether that is seconds on a shared disk or minutes
// between copies, and claims that far ahead. So when two runs claim one piece, the later one learns
// of it before it begins, and gives way. The claims of a run that has gone silent lapse.
//
// A mistake here only makes a piece be done twice. Times are Unix seconds.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "parallel/checkpoint/format.hpp"

namespace nqueens::checkpoint {

class Pool {
 public:
  /// The run goes up from the piece `start`. Its `name` settles ties.
  Pool(PieceId pieces, PieceId start, std::string name, double now);

  /// The piece is finished, by anyone, or is not this run's to do. Returns whether that is news.
  bool strike(PieceId piece);

  /// Takes in the heartbeats of all the other runs, and gives up the claims that have lost.
  void review(const std::vector<const Heartbeat*>& others, double now);

  /// Claims enough pieces to last until the others can have heard of it.
  void extend(double now);

  /// The next piece to begin; nothing if there is none for now.
  std::optional<PieceId> take(double now);

  /// The pieces that are neither finished nor begun by this run.
  [[nodiscard]] std::size_t untaken() const { return untaken_; }

  [[nodiscard]] std::vector<Claim> claims() const;

 private:
  enum class State : std::uint8_t { kFree, kOthers, kClaimed, kBegun, kStruck };

  struct Peer {
    double time = 0;   ///< of its latest heartbeat, by its own clock
    double heard = 0;  ///< when that arrived
    double gap = 0;    ///< between arrivals, lately
    std::vector<Claim> claims{};
  };

  struct Own {
    double time;  ///< of the claim
    double ripe;  ///< when the piece may be begun
  };

  void hear(const std::vector<const Heartbeat*>& others, double now);
  void yield_to(const std::string& name, const Claim& claim);
  void claim_next(double now);
  void set(PieceId piece, State state);

  std::string name_;
  Random random_;
  std::vector<State> states_;
  std::size_t free_, untaken_, begun_ = 0;
  PieceId cursor_;
  double started_;

  std::map<PieceId, Own> own_;  ///< claimed or begun
  std::deque<PieceId> queue_;   ///< claimed, oldest first; it may hold pieces that were given up
  std::map<std::string, Peer> peers_;
  std::vector<PieceId> others_;  ///< claimed by them
  std::size_t live_ = 0;
  double gap_ = 0;  ///< the longest of any live peer
};

}  // namespace nqueens::checkpoint

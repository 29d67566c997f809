// Chooses one run's pieces so that it keeps clear of the other runs, with no locks and no server.
//
// A run claims pieces some time before it begins them, and publishes its claims in its heartbeat.
// It measures how long news takes to arrive, whether that is a moment on a shared disk or minutes
// between copies, and claims that far ahead. So when two runs claim one piece, the later one learns
// of it before it begins, and gives way. The claims of a run that has gone silent lapse.
//
// A run judges a peer only by what it has itself seen change, on its own monotonic clock. The times
// in heartbeats serve only to put heartbeats and claims in order. A mistake here does no more than
// make a piece be done twice.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "parallel/checkpoint/format.hpp"

namespace nqueens::checkpoint {

class Pool {
 public:
  /// The run goes up from the piece `start`. Its `name` settles ties.
  Pool(PieceId pieces, PieceId start, std::string name);

  /// Leaves out a piece that was finished before this run, or is not this run's to do.
  void exclude(PieceId piece) { set(piece, State::kExcluded); }

  /// Notes that this run or another has finished a piece. Returns whether that is news.
  bool strike(PieceId piece);

  /// Takes the monotonic seconds since the run began, and the machine's date, which may be wrong.
  void set_time(double elapsed, double unix_time);

  /// Takes in the heartbeats of all the other runs, and gives up the claims that have lost.
  void review(const std::vector<const Heartbeat*>& others);

  /// Claims enough pieces to last until the others can have heard of it.
  void extend();

  /// Returns the next piece to begin, or nothing if there is none for now.
  std::optional<PieceId> take();

  /// The pieces that are neither finished nor begun by this run.
  [[nodiscard]] std::size_t untaken() const { return untaken_; }

  /// The seconds until it should next review, extend and publish its heartbeat.
  [[nodiscard]] double period() const;

  /// Returns what to publish. Its `file` and `process` are left for the journal to fill in.
  [[nodiscard]] Heartbeat heartbeat() const;

 private:
  enum class State : std::uint8_t { kFree, kOthers, kClaimed, kBegun, kStruck, kExcluded };

  struct Peer {
    Heartbeat beat{};
    double heard = 0;               ///< when that heartbeat arrived
    std::array<double, 3> gaps{};   ///< the times between its latest heartbeats
    bool has_changed = false;       ///< whether a new heartbeat has followed the first one seen
    std::uint64_t last_review = 0;  ///< the number of the last review that listed it
  };

  struct Own {
    double time;  ///< when the piece was claimed
    double ripe;  ///< when the piece may be begun
  };

  void hear(const Heartbeat& beat);
  [[nodiscard]] bool is_live(const Peer& peer) const;
  void yield_to(const std::string& name, const Claim& claim);
  void claim_next();
  void set(PieceId piece, State state);
  [[nodiscard]] double rate() const;
  [[nodiscard]] bool has_quick_news() const;

  std::string name_;
  Random random_;
  std::vector<State> states_;
  std::size_t free_, untaken_, begun_ = 0;
  PieceId cursor_;

  double elapsed_ = 0;

  /// The elapsed time without the run's own pauses, which say nothing about its peers.
  double awake_ = 0;

  /// The time awake without the waits for claims to ripen. If those lowered its rate, it would
  /// claim too few pieces, and wait again.
  double working_ = 0;
  bool was_refused_ = false;
  std::size_t begun_before_ = 0;

  /// The time in its heartbeats and claims. It runs with the monotonic clock, and jumps forward to
  /// any later time that it hears of. So it never goes back, and the runs of a pool soon agree.
  double stamp_ = 0;

  std::map<PieceId, Own> own_;  ///< claimed or begun
  std::deque<PieceId> queue_;   ///< claimed, oldest first; it may hold pieces that were given up
  std::unordered_map<std::string, Peer> peers_;
  std::vector<PieceId> others_;  ///< the pieces that they claim
  std::uint64_t reviews_ = 0;
  std::size_t live_ = 0;
  double gap_ = 0;          ///< the usual gap of the slowest live peer
  double others_rate_ = 0;  ///< the pieces that all the live peers begin in a second
};

}  // namespace nqueens::checkpoint

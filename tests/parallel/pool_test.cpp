// Many runs that hear of each other only when their folders are copied, by simulation.
#include "parallel/checkpoint/pool.hpp"

#include <cmath>
#include <queue>

#include "tests/support.hpp"

namespace nqueens::checkpoint {
namespace {

struct Outcome {
  double waste;          ///< of the work, done twice
  double spread;         ///< from the first surviving run's last piece to the last run's
  double longest_piece;  ///< on the run that did it
  double seconds;
};

/// Each run copies its folder to and from a hub every five minutes, at a time of its own.
class Simulation {
 public:
  Simulation(std::vector<double> piece_seconds, int runs, int deaths)
      : seconds_(std::move(piece_seconds)) {
    const auto pieces = static_cast<PieceId>(seconds_.size());
    for (int i = 0; i < runs; ++i) {
      const int threads = 4 << random_() % 5;
      const double start = i % 10 == 0 ? uniform(0, 5000) : 0;  // a tenth join late
      runs_.push_back({Pool(pieces, random_() % pieces, std::to_string(i), kEpoch + start),
                       uniform(0.5, 2), threads, i < deaths ? uniform(1000, 15000) : 1e18});
      events_.push({start, i, kTick});
      events_.push({start + uniform(0, kCopy), i, kCopyFolder});
    }
    beats_.resize(runs);
  }

  Outcome run() {
    for (int live = std::ssize(runs_); live > 0; events_.pop()) {
      const Event event = events_.top();
      Member& run = runs_[event.run];
      if (run.ended) continue;
      if (event.time > run.death ||
          (run.pool.untaken() == 0 && run.busy == 0 && run.unsent.empty())) {
        run.ended = true, --live;
        continue;
      }
      handle(event, run);
    }
    double first = 1e18, last = 0;
    for (const Member& run : runs_) {
      if (run.death == 1e18)
        first = std::min(first, run.last_finish), last = std::max(last, run.last_finish);
    }
    EXPECT_EQ(std::set(hub_.begin(), hub_.end()).size(), seconds_.size());
    double recorded = 0;
    for (const PieceId piece : hub_) recorded += seconds_[piece];
    return {recorded / std::accumulate(seconds_.begin(), seconds_.end(), 0.0) - 1, last - first,
            longest_, last};
  }

 private:
  static constexpr double kEpoch = 1e9, kCopy = 300;
  static constexpr long kTick = -1, kCopyFolder = -2;

  struct Member {
    Pool pool;
    double speed;
    int threads;
    double death;
    int busy = 0;
    bool ended = false;
    double last_finish = 0;
    std::size_t read = 0;
    std::vector<PieceId> unsent{};
  };

  struct Event {
    double time;
    int run;
    long what;  ///< or the piece that ends
    bool operator<(const Event& other) const { return time > other.time; }
  };

  double uniform(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

  // A real run reviews its claims every two seconds, but others see them only when they are copied.
  void handle(const Event& event, Member& run) {
    const double now = kEpoch + event.time;
    if (event.what == kCopyFolder) {
      hub_.insert(hub_.end(), run.unsent.begin(), run.unsent.end());
      run.unsent.clear();
      beats_[event.run] = {std::to_string(event.run), now, 0, run.pool.claims()};
      for (; run.read < hub_.size(); ++run.read) run.pool.strike(hub_[run.read]);
      std::vector<const Heartbeat*> others;
      for (const Heartbeat& beat : beats_) {
        if (!beat.file.empty() && &beat != &beats_[event.run]) others.push_back(&beat);
      }
      run.pool.review(others, now);
      events_.push({event.time + kCopy, event.run, kCopyFolder});
    } else if (event.what == kTick) {
      events_.push({event.time + 20, event.run, kTick});
    } else {
      run.pool.strike(event.what);
      run.unsent.push_back(event.what);
      run.last_finish = event.time;
      --run.busy;
    }
    if (event.what != kCopyFolder) run.pool.extend(now);
    for (std::optional<PieceId> piece; run.busy < run.threads && (piece = run.pool.take(now));
         ++run.busy) {
      longest_ = std::max(longest_, seconds_[*piece] / run.speed);
      events_.push({event.time + seconds_[*piece] / run.speed, event.run, *piece});
    }
  }

  Random random_{21};
  std::vector<double> seconds_;
  std::vector<Member> runs_;
  std::priority_queue<Event> events_;
  std::vector<PieceId> hub_;
  std::vector<Heartbeat> beats_;
  double longest_ = 0;
};

/// As at N=30: 200 s on average, and up to about three times that.
std::vector<double> piece_seconds(std::size_t pieces) {
  Random random(30);
  std::vector<double> seconds(pieces);
  for (double& one : seconds)
    one = std::min(600.0, 200 * std::gamma_distribution(5.0, 0.2)(random));
  return seconds;
}

void check(std::size_t pieces, int runs, int deaths) {
  const Outcome outcome = Simulation(piece_seconds(pieces), runs, deaths).run();
  std::printf(
      "%.3f%% done twice in %.0f s; the runs ended within %.0f s; the longest piece took %.0f s\n",
      100 * outcome.waste, outcome.seconds, outcome.spread, outcome.longest_piece);
  EXPECT_LT(outcome.waste, 0.02);
  EXPECT_LT(outcome.spread, 2 * outcome.longest_piece + 300);
}

TEST(Pool, RunsThatComeAndGoWasteLittleAndEndTogether) { check(64'839, 20, 4); }
TEST(Pool, DISABLED_LargePoolOf200RunsAtN30) { check(648'391, 200, 20); }

}  // namespace
}  // namespace nqueens::checkpoint

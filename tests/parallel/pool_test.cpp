// The real Pool on a simulated fleet, with simulated clocks.
#include "parallel/sharing/pool.hpp"

#include <cmath>
#include <queue>

#include "tests/support.hpp"

namespace nqueens::checkpoint {
namespace {

struct Scenario {
  int runs = 2, deaths = 0;
  std::size_t pieces = 3'000;
  double piece_seconds = 0.003;  ///< on average
  double copy_seconds = 0;       ///< between a run's copies to and from a hub; 0 for a shared disk
  bool unequal = false;          ///< in speed and in threads; and a tenth of the runs join late
  double skew = 0, step = 0;     ///< of every second clock: from the start, and from halfway
  double pause = 0;              ///< after a third of the time
  int paused = 0;                ///< runs
  double delay = 0;              ///< the most by which a busy machine puts a conference off
};

struct Outcome {
  double receipts;       ///< for each piece
  double waste;          ///< of the work, done twice
  double busy;           ///< of the threads' time, from each run's start to the last piece
  double spread;         ///< from the first surviving run's last piece to the last run's
  double longest_piece;  ///< on the run that did it
};

/// All the runs have one host name and one process number, as clones do.
class Simulation {
 public:
  Simulation(const Scenario& scenario, std::uint64_t seed)
      : s_(scenario), random_(seed), beats_(s_.runs) {
    for (std::size_t i = 0; i < s_.pieces; ++i)
      seconds_.push_back(s_.piece_seconds *
                         std::min(3.0, std::gamma_distribution(5.0, 0.2)(random_)));
    length_ = s_.piece_seconds * s_.pieces / s_.runs / (s_.unequal ? 30 : 1);
    for (int i = 0; i < s_.runs; ++i) {
      const double start = uniform(0, s_.unequal && i % 10 == 0 ? length_ / 4 : 0.005);
      runs_.push_back({Pool(s_.pieces, random_() % s_.pieces, std::to_string(i)),
                       s_.unequal ? uniform(0.5, 2) : 1, s_.unequal ? 4 << random_() % 5 : 1, start,
                       i < s_.deaths ? uniform(0.3, 0.7) * length_ : kNever});
      runs_.back().next_copy = start + uniform(0, s_.copy_seconds);
      events_.push({start, i, kConfer});
    }
  }

  Outcome run() {
    for (; !events_.empty(); events_.pop()) {
      const Event event = events_.top();
      const double pause_at = length_ / 3;
      if (event.run < s_.paused && event.time >= pause_at && event.due < pause_at) {
        events_.push({event.time + s_.pause, event.run, event.what, kNever});
      } else if (event.time < runs_[event.run].death) {
        handle(event, runs_[event.run]);
      }
    }
    double first = kNever, last = 0, offered = -s_.paused * s_.pause, recorded = 0;
    for (const Member& run : runs_) {
      if (run.death == kNever) first = std::min(first, run.last_finish);
      last = std::max(last, run.last_finish);
    }
    for (const Member& run : runs_)
      offered += run.threads * (std::min(last, run.death) - run.start);
    EXPECT_EQ(std::set(hub_.begin(), hub_.end()).size(), s_.pieces);
    for (const PieceId piece : hub_) recorded += seconds_[piece];
    return {1.0 * hub_.size() / s_.pieces,
            recorded / std::accumulate(seconds_.begin(), seconds_.end(), 0.0) - 1,
            worked_ / offered, last - first, longest_};
  }

 private:
  static constexpr double kNever = 1e18;
  static constexpr long kConfer = -1;

  struct Member {
    Pool pool;
    double speed;
    int threads;
    double start, death;
    int busy = 0;
    double last_finish = 0, next_copy = 0;
    std::size_t read = 0;
    std::vector<PieceId> unsent{};
  };

  struct Event {
    double time;
    int run;
    long what;       ///< or the piece that ends
    double due = 0;  ///< when it was set
    bool operator<(const Event& other) const { return time > other.time; }
  };

  double uniform(double low, double high) {
    return std::uniform_real_distribution(low, high)(random_);
  }

  void handle(const Event& event, Member& run) {
    if (event.what != kConfer) {
      run.pool.strike(event.what);
      run.unsent.push_back(event.what);
      run.last_finish = event.time;
      worked_ += seconds_[event.what] / run.speed;
      --run.busy;
    } else if (confer(event, run)) {
      events_.push(
          {event.time + run.pool.period() + uniform(0, s_.delay), event.run, kConfer, event.time});
    }
    for (std::optional<PieceId> piece; run.busy < run.threads && (piece = run.pool.take());
         ++run.busy) {
      longest_ = std::max(longest_, seconds_[*piece] / run.speed);
      events_.push({event.time + seconds_[*piece] / run.speed, event.run, *piece, event.time});
    }
  }

  /// Returns whether the run goes on.
  bool confer(const Event& event, Member& run) {
    const double error = s_.skew + (event.time > length_ / 2 ? s_.step : 0);
    run.pool.set_time(event.time - run.start, 1e9 + event.time + event.run % 2 * error);
    const bool copies = event.time >= run.next_copy;
    if (copies) {
      run.next_copy += s_.copy_seconds;
      for (; run.read < hub_.size(); ++run.read) run.pool.strike(hub_[run.read]);
      std::vector<const Heartbeat*> others;
      for (const Heartbeat& beat : beats_) {
        if (!beat.file.empty() && &beat != &beats_[event.run]) others.push_back(&beat);
      }
      run.pool.review(others);
    }
    run.pool.extend();
    if (!copies) return true;
    hub_.insert(hub_.end(), run.unsent.begin(), run.unsent.end());
    run.unsent.clear();
    const bool goes_on = run.pool.untaken() > 0 || run.busy > 0;
    beats_[event.run] = run.pool.heartbeat();
    beats_[event.run].file = goes_on ? std::to_string(event.run) : "";
    return goes_on;
  }

  Scenario s_;
  Random random_;
  std::vector<double> seconds_;
  double length_;  ///< of the whole count, roughly
  std::vector<Member> runs_;
  std::priority_queue<Event> events_;
  std::vector<PieceId> hub_;
  std::vector<Heartbeat> beats_;
  double longest_ = 0, worked_ = 0;
};

const std::map<std::string, Scenario> kTroubles{
    {"none", {}},
    {"slow_clock", {.skew = -600}},
    {"fast_clock", {.skew = 600}},
    {"clock_steps_back", {.step = -600}},
    {"clock_steps_on", {.step = 600}},
    {"all_paused", {.pause = 20, .paused = 1000}},
    {"small_count", {.piece_seconds = 0.0005}},
    {"loaded", {.runs = 4, .piece_seconds = 0.006, .delay = 0.05}}};

class Trouble : public testing::TestWithParam<std::pair<const std::string, Scenario>> {};
INSTANTIATE_TEST_SUITE_P(, Trouble, testing::ValuesIn(kTroubles),
                         [](const auto& info) { return info.param.first; });

void expect_busy_and_thrifty(Scenario scenario, std::uint64_t seed) {
  scenario.paused = std::min(scenario.paused, scenario.runs);
  const Outcome outcome = Simulation(scenario, seed).run();
  EXPECT_GT(outcome.busy, 0.9) << seed;
  EXPECT_LT(outcome.receipts, 1.15) << seed;
}

TEST_P(Trouble, LeavesAFewRunsBusyAndTheirWorkApart) {
  for (std::uint64_t seed = 0; seed < 50; ++seed) expect_busy_and_thrifty(GetParam().second, seed);
}

TEST_P(Trouble, LeavesTwoHundredRunsBusyAndTheirWorkApart) {
  Scenario scenario = GetParam().second;
  scenario.runs = 200;
  scenario.pieces = 20'000;
  scenario.piece_seconds *= 15;
  expect_busy_and_thrifty(scenario, 0);
}

TEST(Pool, APeersPauseTeachesNoPatience) {
  const Outcome outcome = Simulation({.piece_seconds = 0.03, .pause = 20, .paused = 1}, 1).run();
  EXPECT_GT(outcome.busy, 0.97);
  EXPECT_LT(outcome.receipts, 1.03);
}

TEST(Pool, ADeadRunsClaimsLapseEvenIfItsClockWasFast) {
  Pool pool(2, 0, "live");
  const Heartbeat dead{"dead", 2e9, 1, {{0, 1, 0}}, 100};
  double elapsed = 0;
  pool.review({&dead});
  while (!pool.take()) {
    ASSERT_LT(elapsed, 4);
    elapsed += 0.1;
    pool.set_time(elapsed, 1e9);
    pool.review({&dead});
  }
  EXPECT_GT(elapsed, 2);
}

TEST(Pool, TheEarlierClaimToAPieceWins) {
  for (const double time : {99.0, 101.0}) {
    Pool pool(2, 0, "own");
    pool.set_time(0.001, 100);
    ASSERT_EQ(pool.take(), 0);
    pool.extend();
    const Heartbeat peer{"peer", 101, 1, {{1, 1, time}}, 1};
    pool.review({&peer});
    EXPECT_EQ(pool.take().has_value(), time > 100);
  }
}

TEST(Pool, APeerWhoseNewsComesSlowlyIsWaitedForThatLong) {
  Pool pool(2, 0, "own");
  Heartbeat peer{"peer", 1e9, 1, {}, 1000};
  int second = 0;
  const auto wait = [&](int seconds) {
    for (int i = 0; i < seconds; ++i) {
      pool.set_time(++second, 1e9);
      pool.review({&peer});
    }
  };
  for (int copy = 0; copy < 4; ++copy) {
    wait(300);
    peer.time += 300;
  }
  peer.claims = {{0, 1, 0}};
  wait(600);
  EXPECT_FALSE(pool.take());
  wait(700);
  EXPECT_TRUE(pool.take());
}

TEST(Pool, ARunAsFastAsHundredsOfCoresIsNotStarved) {
  constexpr PieceId kPieces = 648'391, kEachSecond = 500;
  Pool pool(kPieces, 0, "gpu");
  Heartbeat cpu{"cpu", 1e9, 1, {{kPieces - 90'000, kPieces - 1, 1}}, 1000, 1};
  for (int second = 1; second <= 1000; ++second) {
    if (second % 100 == 0) cpu.time += 100;
    pool.set_time(second, 1e9);
    pool.review({&cpu});
    pool.extend();
    for (PieceId i = 0; i < kEachSecond; ++i) {
      const auto piece = pool.take();
      ASSERT_TRUE(piece || second < 700) << second;
      if (piece) pool.strike(*piece);
    }
    ASSERT_LT(pool.heartbeat().claims.size(), 1000);
  }
}

/// The pieces are as long as at N=30, and the folders are copied every five minutes.
void check_copied_pool(std::size_t pieces, int runs, int deaths) {
  const Outcome outcome = Simulation({runs, deaths, pieces, 200, 300, true, -600, 1200}, 21).run();
  std::printf("%.3f%% done twice; the runs ended within %.0f s; the longest piece took %.0f s\n",
              100 * outcome.waste, outcome.spread, outcome.longest_piece);
  EXPECT_LT(outcome.waste, 0.02);
  EXPECT_LT(outcome.spread, 2 * outcome.longest_piece + 300);
}

TEST(Pool, RunsThatComeAndGoWasteLittleAndEndTogether) { check_copied_pool(64'839, 20, 4); }
TEST(Pool, DISABLED_LargePoolOf200RunsAtN30) { check_copied_pool(648'391, 200, 20); }

}  // namespace
}  // namespace nqueens::checkpoint

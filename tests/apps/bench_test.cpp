// `bench` on a faulty machine, and what it concludes from made-up scores.
#include <sched.h>

#include "apps/cli/command_line.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/scores.hpp"
#include "core/text/strings.hpp"
#include "parallel/host/numa.hpp"
#include "tests/support.hpp"

namespace nqueens::app {
namespace {

struct Said {
  ExitCode code;
  std::string output, errors;
};

Said bench(const Tamper& tamper, int milliseconds) {
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  Output output;
  CommandLine line("nqueens", "");
  add_bench(line, tamper);
  line.parse({"bench", "--size=20", "--time-limit=" + std::to_string(milliseconds) + "ms",
              "--format=json", "-j", std::to_string(allowed_cpus().size())});
  const ExitCode code = line.run(output);
  return {code, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
}

TEST(Bench, NamesTheCpuThatMiscounts) {
  const int last = allowed_cpus().back();
  const Tamper faulty = [&](Count value, const Stop&) {
    return sched_getcpu() == last ? Count(value.value() ^ 64) : value;
  };
  // That CPU must finish a unit, however long a busy machine takes over it.
  Said said = bench(faulty, 200);
  for (int time = 400; said.code != kCheckFailed && time < 60'000; time *= 2)
    said = bench(faulty, time);
  const std::string cpu = std::to_string(last);
  EXPECT_EQ(said.code, kCheckFailed);
  EXPECT_TRUE(contains(said.output, "\"bad_cpus\":[" + cpu + "]"));
  EXPECT_TRUE(contains(said.errors, "CPU " + cpu + " gave ")) << said.errors;
  EXPECT_TRUE(said.errors.ends_with("were wrong, on CPU " + cpu + "\n")) << said.errors;
}

TEST(Bench, NoScoreComesOfNoWork) {
  const Tamper endless = [](Count, const Stop& stop) -> Count {
    for (;;) stop.check();
  };
  const Said said = bench(endless, 10);
  EXPECT_EQ(said.code, kUnfinished);
  EXPECT_EQ(said.output, "");
  EXPECT_TRUE(contains(said.errors, "--time-limit"));
}

TEST(Bench, AStallCountsWhereverItFalls) {
  const Pace healthy{.work = 9, .seconds = 9, .cut_work = 2, .cut_seconds = 1};
  EXPECT_DOUBLE_EQ(healthy.speed(), 1);
  EXPECT_DOUBLE_EQ((Pace{4, 9, 2, 1}.speed()), 4.0 / 9);
  EXPECT_DOUBLE_EQ((Pace{4, 4, 2, 6}.speed()), 0.6);
}

TEST(Bench, SaysWhetherThreadsAndHyperthreadsPay) {
  EXPECT_EQ(sweep_steps(12, 6), std::vector({1, 2, 4, 6, 8, 12}));
  std::vector<Score> scores{{1, 100}, {2, 200}, {4, 240}};
  EXPECT_EQ(sweep_verdict(scores, 4),
            "More threads still pay: 4 threads score 20% more than 2. No hyperthreads were tried.");
  EXPECT_TRUE(contains(sweep_verdict(scores, 2), "Hyperthreads pay"));
  scores.back().score = 202;
  EXPECT_EQ(best_of(scores).threads, 2);
  EXPECT_TRUE(contains(sweep_verdict(scores, 2),
                       "no longer pay: 4 threads score 1% more than 2. Hyperthreads do not pay"));
}

}  // namespace
}  // namespace nqueens::app

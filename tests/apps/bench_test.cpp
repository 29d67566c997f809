// `bench` on a faulty machine, and what it concludes from made-up scores.
#include <sched.h>

#include "apps/cli/command_line.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/scores.hpp"
#include "parallel/host/numa.hpp"
#include "parallel/text/strings.hpp"
#include "tests/support.hpp"

namespace nqueens::app {
namespace {

TEST(Bench, NamesTheCpuThatMiscounts) {
  const std::vector<int> cpus = allowed_cpus();
  const UnitComputer faulty = [&](colour::Chain& chain, const colour::RingUnit& unit,
                                  const Stop& stop) {
    const Count value = chain.count(unit, stop);
    return sched_getcpu() == cpus.back() ? Count(value.value() ^ 64) : value;
  };
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  Output output;
  const Arguments arguments = parse_command_line(
      {"bench", "--size=20", "--time-limit=2s", "--format=json", "-j", std::to_string(cpus.size())},
      Program::kPlain);
  const ExitCode code = bench_with(faulty, arguments, output);
  const std::string errors = testing::internal::GetCapturedStderr(),
                    cpu = std::to_string(cpus.back());
  EXPECT_TRUE(contains(testing::internal::GetCapturedStdout(), "\"bad_cpus\":[" + cpu + "]"));
  EXPECT_EQ(code, kCheckFailed);
  EXPECT_TRUE(contains(errors, "CPU " + cpu + " gave ")) << errors;
  EXPECT_TRUE(errors.ends_with("were wrong, on CPU " + cpu + "\n")) << errors;
}

TEST(Bench, AStallCountsWhereverItFalls) {
  const Pace healthy{.work = 9, .seconds = 9, .cut_work = 2, .cut_seconds = 1};
  EXPECT_DOUBLE_EQ(healthy.speed(), 1);
  EXPECT_DOUBLE_EQ((Pace{4, 9, 2, 1}.speed()), 4.0 / 9);
  EXPECT_DOUBLE_EQ((Pace{4, 4, 2, 6}.speed()), 0.6);
}

TEST(Bench, SaysWhetherThreadsAndHyperthreadsPay) {
  EXPECT_EQ(sweep_steps(12, 6), std::vector({1, 2, 4, 6, 8, 12}));
  std::vector<Score> scores{{.budget = {1, 0}, .score = 100},
                            {.budget = {2, 0}, .score = 200},
                            {.budget = {4, 0}, .score = 240}};
  EXPECT_EQ(sweep_verdict(scores, 4),
            "More threads still pay: 4 threads score 20% more than 2. No hyperthreads were tried.");
  EXPECT_TRUE(contains(sweep_verdict(scores, 2), "Hyperthreads pay"));
  scores.back().score = 202;
  EXPECT_EQ(best_of(scores).budget.threads, 2);
  EXPECT_TRUE(contains(sweep_verdict(scores, 2),
                       "no longer pay: 4 threads score 1% more than 2. Hyperthreads do not pay"));
}

}  // namespace
}  // namespace nqueens::app

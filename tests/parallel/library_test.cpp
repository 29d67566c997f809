// The public functions that need no files.
#include <nqueens/nqueens.hpp>

#include <future>

#include "parallel/api/tally.hpp"
#include "parallel/host/cgroups.hpp"
#include "parallel/host/numa.hpp"
#include "parallel/run/classes.hpp"
#include "tests/parallel/collect.hpp"
#include "tests/parallel/folder.hpp"
#include "tests/support.hpp"

namespace nqueens {
namespace {

using test::by_prefix;
using test::solutions;

TEST(Library, EqualsTheReferenceOnAnyThreadsAndInstructionSet) {
  for (int n = 0; n <= 12; ++n) {
    const auto expected = solutions(n, {.engine = "reference"});
    for (const std::string& simd : machine().simd) {
      for (const int threads : {1, 2, 3, 17}) {
        SCOPED_TRACE(testing::Message() << "N=" << n << " " << simd << " threads=" << threads);
        EXPECT_EQ(solutions(n, {.threads = threads, .simd = simd}), expected);
        EXPECT_EQ(count(n, {.threads = threads, .engine = "dfs", .simd = simd}), expected.size());
        EXPECT_EQ(count(n, {.threads = threads, .engine = "join", .simd = simd}), expected.size());
      }
    }
  }
}

TEST(Library, CountsMatchTheOeis) {
  for (int n = 13; n <= 16; ++n) {
    for (const char* const engine : {"dfs", "join", "colour"}) {
      EXPECT_EQ(count(n, {.engine = engine}), test::oeis("A000170").at(n));
    }
  }
  for (int n = 1; n <= 16; ++n) EXPECT_EQ(count(n, {.unique = true}), test::oeis("A002562").at(n));
}

TEST(Library, ThePublishedTermsAreTheOeiss) {
  for (const auto& [n, term] : test::oeis("A000170")) EXPECT_EQ(published(n), term);
  for (const auto& [n, term] : test::oeis("A002562")) EXPECT_EQ(published(n, true), term);
  for (const auto& [n, term] : test::oeis("BEYOND")) EXPECT_EQ(published(n), term);
  EXPECT_EQ(published(30), std::nullopt);
  EXPECT_EQ(published(0, true), std::nullopt);
}

TEST(Library, RandomPrefixesEqualTheReferenceAtEverySize) {
  Random random(8);
  for (int n = 4; n <= kMaxSize; ++n) {
    Options options{.threads = 3, .prefix = test::random_solution(n, random)};
    options.prefix.resize(std::max(1, n - 5 - n / 3));
    for (int& column : options.prefix) ++column;
    const auto expected = solutions(n, {.engine = "reference", .prefix = options.prefix});
    ASSERT_FALSE(expected.empty());
    EXPECT_EQ(solutions(n, options), expected) << n;
    EXPECT_EQ(count(n, options), expected.size()) << n;
  }
}

TEST(Library, ByPrefixEqualsTheReferenceAtEveryDepth) {
  for (int n = 1; n <= 9; ++n) {
    for (int rows = 1; rows <= n; ++rows) {
      for (const bool unique : {false, true}) {
        EXPECT_EQ(by_prefix(n, rows, {.threads = 3, .unique = unique}),
                  by_prefix(n, rows, {.engine = "reference", .unique = unique}))
            << n << " " << rows;
      }
      EXPECT_EQ(by_prefix(n, rows, {.prefix = {n / 2 + 1}}),
                by_prefix(n, rows, {.engine = "reference", .prefix = {n / 2 + 1}}));
    }
  }
  EXPECT_EQ(by_prefix(4, 1, {}), (test::PrefixCounts{{{1}, 0}, {{2}, 1}, {{3}, 1}, {{4}, 0}}));
}

TEST(Library, APrefixThatAttacksItselfHasNoSolutions) {
  EXPECT_EQ(count(8, {.prefix = {2, 3}}), 0);
  EXPECT_TRUE(solutions(8, {.prefix = {2, 2}}).empty());
  EXPECT_TRUE(by_prefix(8, 3, {.prefix = {2, 3}}).empty());
}

TEST(Library, ThrowsOnBadArguments) {
  EXPECT_THROW(count(-1), std::invalid_argument);
  EXPECT_THROW(count(33), std::invalid_argument);
  for (const Options& bad : std::vector<Options>{{.threads = -1},
                                                 {.engine = "fast"},
                                                 {.simd = "mmx"},
                                                 {.memory = 1000},
                                                 {.prefix = {0}},
                                                 {.prefix = {9}},
                                                 {.prefix = std::vector(9, 1)},
                                                 {.engine = "join", .prefix = {1}}}) {
    EXPECT_THROW(count(8, bad), std::invalid_argument);
  }
  EXPECT_THROW(by_prefix(8, 9, {}), std::invalid_argument);
  EXPECT_THROW(tally(8, {}, {.shard = 1, .shards = 2}), std::invalid_argument);
  EXPECT_THROW(estimate(8, 0), std::invalid_argument);
}

TEST(Library, AStopRequestEndsASearchOfAnySize) {
  for (const char* const engine : {"dfs", "join", "colour"}) {
    std::stop_source source;
    const Options options{.threads = 2,
                          .engine = engine,
                          .memory = 400 << 20,
                          .stop = source.get_token(),
                          .progress = [&](const Progress&) { source.request_stop(); }};
    EXPECT_THROW(count(32, options), Stopped) << engine;
  }
  std::stop_source stopped;
  stopped.request_stop();
  EXPECT_THROW(count(32, {.engine = "reference", .stop = stopped.get_token()}), Stopped);
}

TEST(Library, WhatACallbackThrowsReachesTheCaller) {
  EXPECT_THROW(
      for_each_solution(20, [](std::span<const int>) -> bool { throw std::domain_error("no"); }),
      std::domain_error);
  EXPECT_THROW(
      count(24, {.threads = 2, .progress = [](const Progress&) { throw std::domain_error("no"); }}),
      std::domain_error);
}

TEST(Library, CanBeCalledFromSeveralThreadsWithDifferentOptions) {
  testing::internal::CaptureStderr();
  std::vector<std::future<Report>> calls;
  const std::vector<std::string> simd = machine().simd;
  for (std::size_t i = 0; i < 8; ++i) {
    const Options options{.threads = static_cast<int>(1 + 3 * i),
                          .engine = i % 2 == 0 ? "dfs" : "join",
                          .simd = simd[i % simd.size()]};
    calls.push_back(std::async(std::launch::async, [options] { return tally(13, options); }));
  }
  for (std::size_t i = 0; i < calls.size(); ++i) {
    const Report report = calls[i].get();
    EXPECT_EQ(report.count, test::oeis("A000170").at(13));
    EXPECT_EQ(report.simd, simd[i % simd.size()]);
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Estimate, IsExactOnceItHasSeenEveryPiece) {
  for (const char* const engine : {"dfs", "join", "colour"}) {
    const Estimate result = estimate(11, 1000, {.threads = 1000, .engine = engine});
    EXPECT_DOUBLE_EQ(result.count.value, 2680);
    EXPECT_DOUBLE_EQ(result.count.low, result.count.high);
    EXPECT_GE(result.wall_seconds, result.longest_piece_seconds);
    EXPECT_EQ(result.threads, 1000);
  }
}

TEST(Cgroups, TheTightestV2LimitOfAnyAncestorHolds) {
  const test::Folder root;
  test::write(root.path() / "proc/self/cgroup", "0::/jobs/7\n");
  test::write(root.path() / "proc/self/mountinfo",
              "9 1 0:3 / /my\\040groups rw shared:4 - cgroup2 none rw\n");
  EXPECT_EQ(cgroup_limits(root.path()).cores, std::nullopt);
  test::write(root.path() / "my groups/jobs/cpu.max", "250000 100000\n");
  test::write(root.path() / "my groups/jobs/memory.max", "max\n");
  test::write(root.path() / "my groups/jobs/7/cpu.max", "max 100000\n");
  test::write(root.path() / "my groups/jobs/7/memory.max", "1073741824\n");
  EXPECT_EQ(cgroup_limits(root.path()).cores, 2.5);
  EXPECT_EQ(cgroup_limits(root.path()).bytes, 1U << 30);
  test::write(root.path() / "my groups/memory.high", "1048576\n");
  EXPECT_EQ(cgroup_limits(root.path()).bytes, 1U << 20);
}

TEST(Cgroups, AV1ContainerSeesItsOwnGroupAtTheTop) {
  const test::Folder root;
  test::write(root.path() / "proc/self/cgroup", "5:memory:/docker/ab\n4:cpu,cpuacct:/docker/ab\n");
  test::write(root.path() / "proc/self/mountinfo",
              "8 1 0:2 /docker/ab /sys/fs/cgroup/memory ro - cgroup cgroup rw,memory\n"
              "9 1 0:3 /docker/ab /sys/fs/cgroup/cpu,cpuacct ro - cgroup cgroup rw,cpu,cpuacct\n");
  test::write(root.path() / "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000\n");
  test::write(root.path() / "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  test::write(root.path() / "sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
  EXPECT_EQ(cgroup_limits(root.path()).cores, 0.5);
  EXPECT_EQ(cgroup_limits(root.path()).bytes, std::nullopt);
  test::write(root.path() / "sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
  EXPECT_EQ(cgroup_limits(root.path()).cores, std::nullopt);
}

TEST(Numa, AFullMachinesThreadsAreSharedAmongItsNodes) {
  const test::Folder root;
  for (const char* const path : {"cpu0/node0/x", "cpu1/node1/x", "cpu2/node0/x", "cpu3/node1/x"}) {
    test::write(root.path() / "sys/devices/system/cpu" / path, "");
  }
  using Homes = std::vector<std::vector<int>>;
  EXPECT_EQ(homes_of_threads(3, {0, 1, 2}, root.path()), (Homes{{0, 2}, {1}, {0, 2}}));
  EXPECT_EQ(homes_of_threads(2, {0, 1, 2}, root.path()), Homes(2));
  EXPECT_EQ(homes_of_threads(2, {1, 3}, root.path()), Homes(2));
  for (const char* const cpu : {"cpu0", "cpu2"})
    test::write(root.path() / "sys/devices/system/cpu" / cpu / "topology/thread_siblings_list",
                "0,2\n");
  EXPECT_EQ(cores_of({0, 1, 2, 3}, root.path()), 3);
  const std::vector<int> before = allowed_cpus(), one{before.back()};
  {
    const Confinement confinement(one);
    EXPECT_EQ(allowed_cpus(), one);
  }
  EXPECT_EQ(allowed_cpus(), before);
}

TEST(Runs, AreOfNeighboursAndShrinkTowardsTheEnd) {
  const Executor take_runs = [](const Job&, Dispatcher& dispatcher) {
    std::vector<std::size_t> sizes;
    PieceId next = 0;
    while (const auto run = dispatcher.take_stretch(16, 4)) {
      sizes.push_back(run->size());
      for (const PieceId piece : *run) {
        EXPECT_EQ(piece, next++);
        dispatcher.finish({piece, piece == 0 ? test::oeis("A000170").at(16) : 0});
      }
    }
    EXPECT_EQ(std::pair(sizes.front(), sizes.back()), (std::pair<std::size_t, std::size_t>(16, 1)));
  };
  tally_with(take_runs, Request(16, {.engine = "join"}), {});
}

// These take minutes: run them with --gtest_also_run_disabled_tests --gtest_filter='*Large*'.

TEST(DISABLED_Large, InvariantCounts) {
  for (int n = 1; n <= 24; ++n) {
    EXPECT_EQ(count_invariant(n, Resources(), Turn::kHalf).count, test::oeis("A032522").at(n)) << n;
    EXPECT_EQ(count_invariant(n, Resources(), Turn::kQuarter).count, test::oeis("A033148").at(n))
        << n;
  }
}

TEST(DISABLED_Large, TotalsAndClasses) {
  for (int n = 17; n <= 21; ++n) EXPECT_EQ(count(n), test::oeis("A000170").at(n)) << n;
  for (int n = 17; n <= 19; ++n) {
    EXPECT_EQ(count(n, {.unique = true}), test::oeis("A002562").at(n)) << n;
  }
}

}  // namespace
}  // namespace nqueens

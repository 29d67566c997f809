// What the end-to-end tests cannot reach: single values, and a faulty engine.
#include "apps/commands/commands.hpp"
#include "apps/cli/command_line.hpp"
#include "apps/cli/values.hpp"
#include "apps/formats/verdicts.hpp"
#include "core/text/strings.hpp"
#include "parallel/api/sampled_count.hpp"
#include "tests/support.hpp"

namespace nqueens::app {
namespace {

TEST(Values, HaveTheirUnits) {
  EXPECT_EQ(parse_sizes("08..010"), std::vector({8, 9, 10}));
  EXPECT_EQ(parse_duration("90"), 90);
  EXPECT_EQ(parse_duration("1.5m"), 90);
  EXPECT_EQ(parse_duration("12h"), 43200);
  EXPECT_EQ(parse_memory("512M"), 512U << 20);
  EXPECT_EQ(parse_memory("1.5GiB"), 1536U << 20);
  Batch batch{"folder"};
  parse_shards("7,2-3,4/64", batch);
  EXPECT_EQ(checkpoint::Shards::of_batch(batch).text(), "2-4,7/64");
  EXPECT_EQ(as_ranges({1, 2, 3, 7, 9, 10}), "1-3,7,9-10");
}

TEST(Verify, FailsForAnEngineThatMiscounts) {
  const Tally faulty = [](int n, const Options& options, const Batch& batch) {
    Report report = tally(n, options, batch);
    if (n == 8 && options.engine == "join") {
      report.count = report.count.value() + (Count::Value{182} << 32);
    }
    return report;
  };
  testing::internal::CaptureStdout();
  testing::internal::CaptureStderr();
  Output output;
  CommandLine line("nqueens", "");
  add_verify(line, faulty);
  line.parse({"verify", "7..9"});
  const ExitCode code = line.run(output);
  const std::string errors = testing::internal::GetCapturedStderr();
  EXPECT_TRUE(contains(testing::internal::GetCapturedStdout(), "MISMATCH"));
  EXPECT_EQ(code, kCheckFailed);
  EXPECT_EQ(errors,
            "nqueens: error: mismatch at n=8: dfs has 92 but join has 781684047964, a difference "
            "of 781684047872\n");
}

TEST(Verify, JudgesAValueByItsSampledInterval) {
  SampledCount sample;
  for (int i = 0; i < 1000; ++i) {
    EXPECT_EQ(sample.plausible().has_value(), sample.estimates.effective_count() >= 20);
    sample.estimates.add(i % 4 == 0 ? 400 : 0);
  }
  const auto interval = sample.plausible();
  ASSERT_TRUE(interval);
  EXPECT_NEAR(interval->high, 120, 0.1);
  EXPECT_EQ((Row{.file = Claim{118}, .sampled = interval}.verdict()), Verdict::kPlausible);
  EXPECT_EQ((Row{.file = Claim{121}, .sampled = interval}.verdict()), Verdict::kImplausible);
  EXPECT_EQ((Row{.sampled = interval}.verdict()), Verdict::kUnchecked);
}

TEST(Verify, NeverCallsAnUncheckedValueOk) {
  EXPECT_EQ((Row{.computed = {{"dfs", 5}, {"join", 5}}}.verdict()), Verdict::kUnpublished);
  EXPECT_EQ((Row{.computed = {{"dfs", 5}, {"join", 6}}}.verdict()), Verdict::kMismatch);
  EXPECT_EQ((Row{.computed = {{"dfs", 5}}}.verdict()), Verdict::kUnchecked);
  EXPECT_EQ((Row{.file = Claim{5}}.verdict()), Verdict::kUnchecked);
  EXPECT_EQ((Row{.file = Claim{5}, .earlier = 6}.verdict()), Verdict::kMismatch);
  EXPECT_EQ((Row{.published = PublishedTerm{5, ""}, .file = Claim{}}.verdict()), Verdict::kOpen);
  EXPECT_EQ(
      (Row{.published = PublishedTerm{6, ""}, .computed = {{"dfs", 5}, {"join", 5}}}.verdict()),
      Verdict::kMismatch);
}

}  // namespace
}  // namespace nqueens::app

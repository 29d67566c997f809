#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "apps/cli/interruption.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/text.hpp"
#include "apps/commands/commands.hpp"
#include "parallel/api/estimate.hpp"

namespace nqueens::app {
namespace {

constexpr std::string_view kSampleLonger =
    "this is rough: sample longer, with --time-limit, before you plan by it";

/// Pieces differ so widely that under a hundred samples may all miss the long ones.
bool is_rough(const Estimate& estimate) {
  const Interval& time = estimate.core_seconds;
  if (time.high <= time.value) return false;  // every piece was timed
  const bool is_time_vague = time.high > 1.2 * time.value;
  const bool is_count_vague = estimate.count.low < estimate.count.high / 2;
  return estimate.samples < 100 || is_time_vague || is_count_vague;
}

std::string digits(double count) { return fmt::format("{:.0f}", count); }

std::string as_json(int n, const Estimate& estimate) {
  const Interval& time = estimate.core_seconds;
  const Interval& count = estimate.count;
  return json_text({{"n", n},
                    {"engine", estimate.engine},
                    {"threads", estimate.threads},
                    {"samples", estimate.samples},
                    {"core_seconds", time.value},
                    {"core_seconds_interval", Json::array({time.low, time.high})},
                    {"count", digits(count.value)},
                    {"count_interval", Json::array({digits(count.low), digits(count.high)})},
                    {"wall_seconds", estimate.wall_seconds},
                    {"bytes_per_thread", estimate.bytes_per_thread},
                    {"longest_piece_seconds", estimate.longest_piece_seconds},
                    {"wall_seconds_interval", Json::array({estimate.wall_seconds_interval.low,
                                                           estimate.wall_seconds_interval.high})},
                    {"plan_version", estimate.plan_version},
                    {"gpu", or_null(estimate.gpu)},
                    {"gpu_seconds", estimate.gpu_seconds ? Json(*estimate.gpu_seconds) : Json()}});
}

/// Returns the line on the cost: in the time of one GPU if GPUs count, and otherwise of one core.
std::string cost_line(const Estimate& estimate) {
  const Interval& time = estimate.core_seconds;
  const bool is_on_gpu = estimate.gpu_seconds.has_value();
  const double scale = estimate.gpu_seconds.value_or(time.value) / std::max(time.value, 1e-99);
  return fmt::format("{:19}{:.3g} (95%: {:.3g} to {:.3g}), or {} on one {}\n",
                     is_on_gpu ? "GPU-seconds" : "core-seconds", scale * time.value,
                     scale * time.low, scale * time.high, readable_time(scale * time.value),
                     is_on_gpu ? estimate.gpu : "core");
}

std::string as_text(int n, const Estimate& estimate) {
  const Interval& count = estimate.count;
  const Interval& wall = estimate.wall_seconds_interval;
  std::string text = fmt::format("estimate for N={} by {}@{}, from {} samples\n", n,
                                 estimate.engine, estimate.plan_version, estimate.samples);
  text += cost_line(estimate);
  text += fmt::format("count              about {:.5g} (95%: {:.5g} to {:.5g})\n", count.value,
                      count.low, count.high);
  text += fmt::format("wall time          {} (95%: {} to {}) on {} thread(s)\n",
                      readable_time(estimate.wall_seconds), readable_time(wall.low),
                      readable_time(wall.high), estimate.threads);
  text += "memory per thread  up to " + readable_bytes(estimate.bytes_per_thread) + "\n";
  text += "longest piece      about " + readable_time(estimate.longest_piece_seconds);
  if (is_rough(estimate)) text += "\n" + std::string(kSampleLonger);
  return text;
}

ExitCode run_estimate(const Arguments& arguments, Output& output) {
  const int n = arguments.size();
  const Interruption interruption(/*signals=*/true, std::nullopt);
  const EstimateRequest wanted{.seconds = arguments.time_limit.value_or(10),
                               .by_prefix = arguments.by_prefix,
                               .confirm = arguments.confirm};
  Options options = arguments.options;
  options.stop = interruption.token();
  const std::vector<Estimate> results =
      estimate_each_model(n, wanted, ProgressBar(arguments, "sampling").attach(options));
  for (const Estimate& result : results) {
    output.print(arguments.format == "json" ? as_json(n, result) : as_text(n, result));
    if (arguments.format == "json" && is_rough(result)) log::info(kSampleLonger);
  }
  return Interruption::signalled() ? kUnfinished : kDone;
}

}  // namespace

void add_estimate(CommandLine& line) {
  auto& to = line.add("estimate", "Project a count's time and result from a sample",
                      "nqueens estimate 24\nnqueens estimate 27 --threads 128 --time-limit 5m",
                      run_estimate);
  line.size().time("--time-limit", "How long to sample (default: 10s)", to.time_limit);
  line.by_prefix("All the placements of the first D rows together");
  line.flag("--confirm", "The plan that would confirm a default count", to.confirm);
  line.format("plain, json").engine(kPlan).memory().board().gpu();
}

}  // namespace nqueens::app

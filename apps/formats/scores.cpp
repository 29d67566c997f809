#include "apps/formats/scores.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "apps/cli/text.hpp"
#include "core/text/dates.hpp"
#include "parallel/api/host.hpp"

namespace nqueens::app {
namespace {

/// Scores that differ by less than this may do so by chance.
constexpr double kNoise = 1.03;
constexpr std::string_view kSweepRow = "{:>7}  {:>8}  {:>10}  {:>12}  {:>14}";

std::string change(const Score& from, const Score& to) {
  const double gain = 100 * (to.score / from.score - 1);
  return fmt::format("{} threads score {:.0f}% {} than {}", to.threads, std::abs(gain),
                     gain < 0 ? "less" : "more", from.threads);
}

}  // namespace

std::vector<int> sweep_steps(int threads, int cores) {
  std::set<int> steps{threads, std::min(cores, threads)};
  for (int power = 1; power < threads; power *= 2) steps.insert(power);
  return {steps.begin(), steps.end()};
}

std::string score_as_json(const Score& score, std::optional<double> efficiency) {
  const Machine here = machine();
  return json_text({{"n", score.n},
                    {"threads", score.threads},
                    {"simd", name_of(score.simd)},
                    {"cpu", here.cpu},
                    {"commit", or_null(here.commit)},
                    {"score", score.score},
                    {"score_version", kScoreVersion},
                    {"seconds_for_count", score.seconds_for_count},
                    {"efficiency", efficiency ? Json(*efficiency) : Json()},
                    {"checked", score.checked},
                    {"bad_cpus", score.bad_cpus},
                    {"wrong", score.wrong},
                    {"host", host_name()},
                    {"date", utc_text(std::time(nullptr))},
                    {"gpu", or_null(score.gpu)},
                    {"gpus", score.gpus},
                    {"kernel", kernel_release()},
                    {"compiler", here.compiler}});
}

std::string score_as_text(const Score& score) {
  const std::string device =
      score.gpus == 0 ? machine().cpu : fmt::format("{} x {}", score.gpus, score.gpu);
  return fmt::format(
      "score    {:.0f} at N={} (score version {})\n"
      "machine  {} thread(s), {}, {}\n"
      "Q({})    would take {}\n"
      "checked  {} value(s): {}",
      score.score, score.n, kScoreVersion, score.threads, name_of(score.simd), device, score.n,
      readable_time(score.seconds_for_count), score.checked,
      score.wrong == 0 ? "all right" : fmt::format("{} WRONG", score.wrong));
}

std::string sweep_heading(int n) {
  return fmt::format(kSweepRow, "threads", "score", "efficiency", fmt::format("Q({}) takes", n),
                     "values checked");
}

std::string sweep_row(const Score& score, double efficiency) {
  return fmt::format(kSweepRow, score.threads, std::lround(score.score),
                     fmt::format("{:.0f}%", 100 * efficiency),
                     readable_time(score.seconds_for_count), score.checked);
}

const Score& best_of(std::span<const Score> scores) {
  const double best = std::ranges::max(scores, {}, &Score::score).score;
  return *std::ranges::find_if(scores,
                               [&](const Score& one) { return kNoise * one.score >= best; });
}

std::string sweep_verdict(std::span<const Score> scores, int cores) {
  if (scores.size() == 1) return "Only one thread was tried.";
  const Score& best = best_of(scores);
  const Score& last = scores.back();
  const Score& before_last = scores[scores.size() - 2];
  const std::string text = &best == &last
                               ? "More threads still pay: " + change(before_last, last) + "."
                               : "More threads no longer pay: " + change(best, last) + ".";
  const auto on_cores = std::ranges::find(scores, cores, &Score::threads);
  if (on_cores == scores.end() || &*on_cores == &last) return text + " No hyperthreads were tried.";
  return text + fmt::format(" Hyperthreads {}: {}.",
                            last.score > kNoise * on_cores->score ? "pay" : "do not pay",
                            change(*on_cores, last));
}

}  // namespace nqueens::app

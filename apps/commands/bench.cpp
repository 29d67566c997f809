#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/cli/interruption.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/scores.hpp"
#include "parallel/host/numa.hpp"
#include "parallel/run/team.hpp"

namespace nqueens::app {
namespace {

struct BenchArguments : Arguments {
  double min_score = 0;
  bool sweep = false;
};

const colour::StandardWork& chosen_work(const BenchArguments& arguments) {
  const auto works = colour::standard_works();
  if (arguments.sizes.empty()) return works.back();
  std::vector<int> sizes;
  for (const colour::StandardWork& work : works) {
    if (sizes.emplace_back(work.n) == arguments.sizes.front()) return work;
  }
  throw std::invalid_argument(fmt::format("--size must be one of {}, not {}",
                                          fmt::join(sizes, ", "), arguments.sizes.front()));
}

std::string recommendation(const BenchArguments& arguments, int n, const Score& best) {
  std::string text =
      fmt::format("Recommended: nqueens count {} --threads {}", n, best.budget.threads);
  if (!arguments.options.simd.empty()) text += " --simd " + arguments.options.simd;
  if (arguments.options.gpu) text += " --gpu";
  if (!best.short_of_memory) return text;
  const std::size_t ample = colour::RingPlan(n).footprint().ample * best.budget.threads;
  return text +
         fmt::format(" --memory {}M, if the machine has that much", (ample >> 20) * 21 / 20 + 128);
}

/// Returns whether there was any.
bool log_faults(std::span<const Score> scores) {
  Score all;
  for (const Score& score : scores) {
    all.checked += score.checked, all.wrong += score.wrong;
    all.bad_cpus.insert(score.bad_cpus.begin(), score.bad_cpus.end());
    all.bad_gpus.insert(score.bad_gpus.begin(), score.bad_gpus.end());
  }
  if (all.wrong == 0) return false;
  log::error(fmt::format(
      "{} of {} values were wrong{}", all.wrong, all.checked,
      !all.bad_gpus.empty()  ? fmt::format(", on {}", fmt::join(all.bad_gpus, ", "))
      : all.bad_cpus.empty() ? "; with a thread for each CPU, bench names the faulty ones"
                             : fmt::format(", on CPU {}", fmt::join(all.bad_cpus, ", "))));
  return true;
}

/// For the CPU, or for the GPUs of one model.
ExitCode bench_on(const Resources& all, const Tamper& tamper, const BenchArguments& arguments,
                  Output& output) {
  const colour::StandardWork& work = chosen_work(arguments);
  // A cap that is too small for the last step is refused before the first.
  const int most = budget_for(all, work.n, needs_of(all, colour::RingPlan(work.n))).threads;
  const int cores = cores_of(allowed_cpus());
  const std::vector<int> steps = arguments.sweep ? sweep_steps(most, cores) : std::vector{most};
  const bool json = arguments.format == "json";
  if (arguments.sweep && !json) output.print(sweep_heading(work.n));

  std::vector<Score> scores;
  for (const int threads : steps) {
    const Score score = [&] {
      ProgressBar bar(arguments, fmt::format("{} thread(s)", threads));
      const Options shown = bar.attach({});
      Resources resources = all;
      resources.threads = threads, resources.progress = shown.progress,
      resources.warning = shown.warning;
      return measure_score(work, arguments.time_limit.value_or(20), resources, tamper);
    }();
    if (score.checked == 0) break;
    scores.push_back(score);
    const double efficiency = score.score / score.budget.threads / scores.front().score;
    if (json) {
      output.print(score_as_json(work.n, all.simd, score,
                                 arguments.sweep ? std::optional(efficiency) : std::nullopt));
    } else {
      output.print(arguments.sweep ? sweep_row(score, efficiency)
                                   : score_as_text(work.n, all.simd, score));
    }
  }
  if (log_faults(scores)) return kCheckFailed;
  if (arguments.sweep && !scores.empty()) {
    for (const std::string& line :
         {sweep_verdict(scores, cores), recommendation(arguments, work.n, best_of(scores))})
      json ? log::notice(line) : output.print(line);
  }
  if (Interruption::signalled() && !scores.empty()) return kUnfinished;
  if (scores.size() < steps.size()) {
    log::error("no unit was finished in the time; give a longer --time-limit, or a smaller --size");
    return kUnfinished;
  }
  // A sweep is judged by its best, which is how the machine would be used.
  const double best = std::ranges::max(scores, {}, &Score::score).score;
  if (best >= arguments.min_score) return kDone;
  log::error(fmt::format("the score is {:.0f}, below --min-score {}", best, arguments.min_score));
  return kCheckFailed;
}

ExitCode run_bench(const Tamper& tamper, const BenchArguments& arguments, Output& output) {
  const Interruption interruption(/*signals=*/true, std::nullopt);
  ExitCode code = kDone;
  for (Resources& resources : Resources(arguments.options).by_model()) {
    resources.stop = interruption.token();
    const ExitCode own = bench_on(resources, tamper, arguments, output);
    if (code != kCheckFailed && own != kDone) code = own;
  }
  return code;
}

}  // namespace

void add_bench(CommandLine& line, const Tamper& tamper) {
  auto& to = line.add<BenchArguments>(
      "bench", "Score this machine, checking every value",
      "nqueens bench\nnqueens bench --sweep --size 28\nnqueens bench --time-limit 12h",
      std::bind_front(run_bench, tamper));
  line.size("--size", "20, 24, 28 or 30 (default: 30)")
      .flag("--sweep", "Try 1, 2, 4, ... threads, and recommend options", to.sweep)
      .option("--min-score", "S", "Exit 3 if the score is lower",
              [&](Text text) { to.min_score = parse_score(text); })
      .time("--time-limit", "For each thread count (default: 20s)", to.time_limit);
  line.format("plain, json").memory().gpu();
}

}  // namespace nqueens::app

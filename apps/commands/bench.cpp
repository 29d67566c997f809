#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/cli/interruption.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/scores.hpp"
#include "parallel/api/host.hpp"

namespace nqueens::app {
namespace {

struct BenchArguments : Arguments {
  double min_score = 0;
  bool sweep = false;
  std::size_t repeat = 1;
};

int chosen_size(const BenchArguments& arguments) {
  const std::vector<int> sizes = standard_sizes();
  const int n = arguments.sizes.empty() ? sizes.back() : arguments.sizes.front();
  if (std::ranges::count(sizes, n) != 0) return n;
  throw std::invalid_argument(
      fmt::format("--size must be one of {}, not {}", fmt::join(sizes, ", "), n));
}

std::string recommendation(const BenchArguments& arguments, const Score& best) {
  std::string text =
      fmt::format("Recommended: nqueens count {} --threads {}", best.n, best.threads);
  if (!arguments.options.simd.empty()) text += " --simd " + arguments.options.simd;
  if (arguments.options.gpu) text += " --gpu";
  if (best.wanted_memory == 0) return text;
  const std::size_t mebibytes = (best.wanted_memory >> 20) * 21 / 20 + 128;  // with room to spare
  return text + fmt::format(" --memory {}M, if the machine has that much", mebibytes);
}

/// Reports the wrong values, and returns whether there were any.
bool log_faults(std::span<const Score> scores) {
  Score all;
  for (const Score& score : scores) {
    all.checked += score.checked;
    all.wrong += score.wrong;
    all.bad_cpus.insert(score.bad_cpus.begin(), score.bad_cpus.end());
    all.bad_gpus.insert(score.bad_gpus.begin(), score.bad_gpus.end());
  }
  if (all.wrong == 0) return false;
  std::string where = "; with a thread for each CPU, bench names the faulty ones";
  if (!all.bad_cpus.empty()) where = fmt::format(", on CPU {}", fmt::join(all.bad_cpus, ", "));
  if (!all.bad_gpus.empty()) where = fmt::format(", on {}", fmt::join(all.bad_gpus, ", "));
  log::error(fmt::format("{} of {} values were wrong{}", all.wrong, all.checked, where));
  return true;
}

/// Measures and prints a score for each number of threads. It ends early if one finishes no unit.
std::vector<Score> measure_all(const Scorer& scorer, const std::vector<int>& steps,
                               const Tamper& tamper, const BenchArguments& arguments,
                               Output& output) {
  std::vector<Score> scores;
  for (const int threads : steps) {
    const Score score = scorer.measure(
        threads, arguments.time_limit.value_or(20),
        ProgressBar(arguments, fmt::format("{} thread(s)", threads)).attach({}), tamper);
    if (score.checked == 0) break;
    scores.push_back(score);
    std::optional<double> efficiency;
    if (arguments.sweep) efficiency = score.score / score.threads / scores.front().score;
    if (arguments.format == "json") {
      output.print(score_as_json(score, efficiency));
    } else {
      output.print(efficiency ? sweep_row(score, *efficiency) : score_as_text(score));
    }
  }
  return scores;
}

/// A sweep is judged by its best score, which is how the machine would be used. Repeated scores are
/// judged by their median.
double score_to_judge(std::vector<Score> scores, bool is_sweep) {
  std::ranges::sort(scores, {}, &Score::score);
  return is_sweep ? scores.back().score : scores[(scores.size() - 1) / 2].score;
}

ExitCode bench_on(const Scorer& scorer, const Tamper& tamper, const BenchArguments& arguments,
                  Output& output) {
  // A cap that is too small for the last step is refused before the first.
  const int most = scorer.most_threads();
  const int cores = cores_of(allowed_cpus());
  const std::vector<int> steps =
      arguments.sweep ? sweep_steps(most, cores) : std::vector<int>(arguments.repeat, most);
  const bool json = arguments.format == "json";
  if (arguments.sweep && !json) output.print(sweep_heading(chosen_size(arguments)));

  const std::vector<Score> scores = measure_all(scorer, steps, tamper, arguments, output);
  if (log_faults(scores)) return kCheckFailed;
  if (arguments.sweep && !scores.empty()) {
    const std::string verdict = sweep_verdict(scores, cores);
    const std::string advice = recommendation(arguments, best_of(scores));
    if (json) {
      log::notice(verdict);
      log::notice(advice);
    } else {
      output.print(verdict + "\n" + advice);
    }
  }
  if (Interruption::signalled() && !scores.empty()) return kUnfinished;
  if (scores.size() < steps.size()) {
    log::error("no unit was finished in the time; give a longer --time-limit, or a smaller --size");
    return kUnfinished;
  }
  const double score = score_to_judge(scores, arguments.sweep);
  if (score >= arguments.min_score) return kDone;
  log::error(fmt::format("the score is {:.0f}, below --min-score {}", score, arguments.min_score));
  return kCheckFailed;
}

ExitCode run_bench(const Tamper& tamper, const BenchArguments& arguments, Output& output) {
  if (arguments.sweep && arguments.repeat > 1)
    throw std::invalid_argument("give one of --sweep and --repeat");
  const Interruption interruption(/*signals=*/true, std::nullopt);
  Options options = arguments.options;
  options.stop = interruption.token();
  ExitCode code = kDone;
  for (const Scorer& scorer : Scorer::for_each_model(chosen_size(arguments), options)) {
    const ExitCode own = bench_on(scorer, tamper, arguments, output);
    if (code != kCheckFailed && own != kDone) code = own;
  }
  return code;
}

}  // namespace

void add_bench(CommandLine& line, const Tamper& tamper) {
  auto& to = line.add<BenchArguments>(
      "bench", "Score this machine, checking every value",
      "nqueens bench\nnqueens bench --sweep --size 28\nnqueens bench --repeat 5 --format json\n"
      "nqueens bench --time-limit 12h",
      std::bind_front(run_bench, tamper));
  line.size("--size", "20, 24, 28 or 30 (default: 30)")
      .flag("--sweep", "Try 1, 2, 4, ... threads, and recommend options", to.sweep)
      .option("--repeat", "K", "Give K scores, so that their spread shows",
              [&](Text text) { to.repeat = parse_whole("--repeat", text, 1, 100'000); })
      .option("--min-score", "S", "Exit 3 if the score is lower",
              [&](Text text) { to.min_score = parse_score(text); })
      .time("--time-limit", "For each score (default: 20s)", to.time_limit);
  line.format("plain, json").memory().gpu();
}

}  // namespace nqueens::app

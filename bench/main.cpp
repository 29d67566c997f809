// nqueens-bench: Google Benchmark's options, --largest=N, --threads=LIST and --lists. Exit 3 if any
// answer is wrong.
#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdio>
#include <set>
#include <sstream>
#include <string_view>
#include <vector>

#include "bench/harness.hpp"
#include "parallel/api/host.hpp"

namespace {

constexpr int kDefaultLargest = 17;
constexpr int kMostLargest = 27;  // answers are checked against the published terms

void add_context() {
  const nqueens::Machine here = nqueens::machine();
  benchmark::AddCustomContext("cpu", here.cpu);
  benchmark::AddCustomContext("simd", here.simd.front());
  benchmark::AddCustomContext("compiler", here.compiler);
  benchmark::AddCustomContext("kernel", nqueens::kernel_release());
  benchmark::AddCustomContext("flags", nqueens::build::kFlags);
  benchmark::AddCustomContext("commit",
                              *nqueens::build::kCommit != 0 ? nqueens::build::kCommit : "unknown");
  benchmark::AddCustomContext("version", nqueens::version());
}

/// JSON has no NaN, which is what Google Benchmark makes of the relative spread of a zero counter.
class StrictJson final : public benchmark::JSONReporter {
 public:
  void ReportRuns(const std::vector<Run>& runs) override {
    std::vector<Run> finite = runs;
    for (Run& run : finite) {
      for (auto& [name, counter] : run.counters)
        counter.value = std::isfinite(counter.value) ? counter.value : 0;
    }
    JSONReporter::ReportRuns(finite);
  }
};

/// The last value that the words give an option.
std::string_view value_of(std::span<char* const> words, std::string_view option,
                          std::string_view otherwise) {
  for (const std::string_view word : words) {
    if (word.starts_with(option)) otherwise = word.substr(option.size());
  }
  return otherwise;
}

/// Throws std::invalid_argument.
std::vector<int> numbers_in(std::string_view list, std::string_view option, int least, int most) {
  std::set<int> numbers;
  std::istringstream items(std::string(list) + ",");
  for (std::string item; std::getline(items, item, ',');) {
    const auto value = nqueens::parse_count(item);
    if (!value || *value < least || *value > most) {
      throw std::invalid_argument(std::string(option) + " takes numbers from " +
                                  std::to_string(least) + " to " + std::to_string(most));
    }
    numbers.insert(static_cast<int>(value->value()));
  }
  return {numbers.begin(), numbers.end()};
}

/// The powers of two, and all that the machine has.
std::string usual_threads() {
  const int all = nqueens::machine().threads;
  std::string list = std::to_string(all);
  for (int threads = 2; threads < all; threads *= 2) list += "," + std::to_string(threads);
  return list;
}

int run(std::vector<char*> words) {
  constexpr std::string_view kLargest = "--largest=", kThreads = "--threads=";
  const int largest =
      numbers_in(value_of(words, kLargest, "17"), "--largest", kDefaultLargest, kMostLargest)
          .back();
  const std::vector<int> threads =
      numbers_in(value_of(words, kThreads, usual_threads()), "--threads", 1, 4096);
  const bool lists =
      std::erase_if(words, [](std::string_view word) { return word == "--lists"; }) != 0;
  std::erase_if(words, [&](std::string_view word) {
    return word.starts_with(kLargest) || word.starts_with(kThreads);
  });
  StrictJson shown, saved;
  const bool show_json = value_of(words, "--benchmark_format=", "") == "json";
  const bool save_json = !value_of(words, "--benchmark_out=", "").empty() &&
                         value_of(words, "--benchmark_out_format=", "json") == "json";

  int count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data());
  if (benchmark::ReportUnrecognizedArguments(count, words.data())) return 2;
  add_context();
  if (lists) {
    nqueens::bench::add_list_sizes();
  } else {
    nqueens::bench::add_jobs(largest, threads);
    nqueens::bench::add_pieces();
    nqueens::bench::add_kernels();
  }
  const std::size_t matched =
      benchmark::RunSpecifiedBenchmarks(show_json ? &shown : nullptr, save_json ? &saved : nullptr);
  benchmark::Shutdown();
  if (matched == 0) return 2;
  return nqueens::bench::any_wrong() ? 3 : 0;
}

}  // namespace

int main(int argc, char** argv) {
  // Repetitions that are spread over the whole run show a machine's drift as the noise that it is.
  // The user's options come later, and so win.
  std::vector<std::string> defaults{"--benchmark_repetitions=5",
                                    "--benchmark_min_time=0.03" NQUEENS_SECONDS_SUFFIX,
                                    "--benchmark_enable_random_interleaving=true"};
  std::vector<char*> words{argv[0]};
  for (std::string& option : defaults) words.push_back(option.data());
  for (char* const word : std::span(argv + 1, argv + argc)) {
    const std::string_view text = words.emplace_back(word);
    if (text == "--version")
      return std::printf("nqueens-bench %s\n", nqueens::version().c_str()) < 0 ? 1 : 0;
    if (text == "--help") {
      std::puts(
          "Times nqueens, checking every answer.\n"
          "  --largest=N      the largest size for join and colour, 17 to 27; the rest follow it\n"
          "  --threads=2,4,8  the thread counts beside 1 (default: powers of two, and all)\n"
          "  --lists          instead, colour's lists of each size at N=28 and 30\n"
          "Example: nqueens-bench --benchmark_filter=count/join --benchmark_out=new.json\n");
    }
  }
  try {
    return run(words);
  } catch (const std::invalid_argument& error) {
    std::fprintf(stderr, "nqueens-bench: %s\n", error.what());
    return 2;
  }
}

// nqueens-bench: Google Benchmark's options, and --largest=N. Exit 3 if any answer is wrong.
#include <benchmark/benchmark.h>

#include <cstdio>
#include <string_view>
#include <vector>

#include "bench/harness.hpp"
#include "build_info.hpp"

namespace {

constexpr int kDefaultLargest = 17;
constexpr int kMostLargest = 27;  // answers are checked against the published terms

void add_context() {
  const nqueens::Machine here = nqueens::machine();
  benchmark::AddCustomContext("cpu", here.cpu);
  benchmark::AddCustomContext("simd", here.simd.front());
  benchmark::AddCustomContext("compiler", here.compiler);
  benchmark::AddCustomContext("flags", NQUEENS_FLAGS);
  benchmark::AddCustomContext("commit", NQUEENS_COMMIT);
  benchmark::AddCustomContext("version", nqueens::version());
}

}  // namespace

int main(int argc, char** argv) {
  constexpr std::string_view kLargest = "--largest=";
  // Repetitions that are spread over the whole run show a machine's drift as the noise that it is.
  // The user's options come later, and so win.
  std::vector<std::string> defaults{"--benchmark_repetitions=9",
                                    "--benchmark_min_time=0.05" NQUEENS_SECONDS_SUFFIX,
                                    "--benchmark_enable_random_interleaving=true"};
  std::vector<char*> words{argv[0]};
  for (std::string& option : defaults) words.push_back(option.data());
  int largest = kDefaultLargest;
  for (char* const word : std::span(argv + 1, argv + argc)) {
    const std::string_view text = word;
    if (text == "--version") {
      return std::printf("nqueens-bench %s\n", nqueens::version().c_str()) < 0 ? 1 : 0;
    }
    if (text == "--help") {
      std::puts(
          "Times nqueens, checking every answer.\n"
          "  --largest=N  the largest size for join and colour, from 17 to 27; the rest follow it\n"
          "Example: nqueens-bench --benchmark_filter=count/join --benchmark_out=new.json\n");
    }
    if (!text.starts_with(kLargest)) {
      words.push_back(word);
      continue;
    }
    const auto value = nqueens::parse_count(text.substr(kLargest.size()));
    if (!value || *value < kDefaultLargest || *value > kMostLargest) {
      std::fprintf(stderr, "nqueens-bench: %s is not from %d to %d\n", word, kDefaultLargest,
                   kMostLargest);
      return 2;
    }
    largest = static_cast<int>(value->value());
  }

  int count = static_cast<int>(words.size());
  benchmark::Initialize(&count, words.data());
  if (benchmark::ReportUnrecognizedArguments(count, words.data())) return 2;
  add_context();
  nqueens::bench::add_jobs(largest);
  nqueens::bench::add_kernels();
  const std::size_t matched = benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
  if (matched == 0) return 2;
  return nqueens::bench::any_wrong() ? 3 : 0;
}

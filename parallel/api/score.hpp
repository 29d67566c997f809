// Runs the standard work on several threads at once, checks every value, and scores the machine.
#pragma once

#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <functional>
#include <set>

#include "core/plan/standard_work.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens {

/// What one standard core scores.
inline constexpr double kStandardScore = 1000;

/// What one thread has done.
struct Pace {
  /// Returns how many standard cores the thread is worth, or 0 if it finished nothing.
  [[nodiscard]] double speed() const {
    return seconds == 0 ? 0 : std::min(work / seconds, (work + cut_work) / (seconds + cut_seconds));
  }

  /// The standard time of the units that it finished, and the time that it took over them.
  double work = 0, seconds = 0;

  /// The same for the unit that the time limit cut short.
  double cut_work = 0, cut_seconds = 0;
};

struct Score {
  int threads = 0;
  double score = 0;  ///< 0 if no unit was finished
  double seconds_for_count = 0;

  int n = 0;
  Simd simd{};
  std::string gpu{};  ///< the model, if GPUs did the work
  int gpus = 0;

  /// If the threads had less memory than they could use, this is what they would like in all.
  std::size_t wanted_memory = 0;

  std::size_t checked = 0, wrong = 0;
  std::set<int> bad_cpus{};  ///< known only if there was a thread for each CPU
  std::set<std::string> bad_gpus{};
};

/// If set, every value passes through it. Tests put a fault here.
using Tamper = std::function<Count(Count, const Stop&)>;

/// Scores the CPU, or the GPUs of one model.
class Scorer {
 public:
  /// Returns one for the CPU, or one for each model of GPU. n must be one of `standard_sizes()`.
  static std::vector<Scorer> for_each_model(int n, const Options& options);

  /// Returns the most threads that can run. Throws std::invalid_argument if memory is too short.
  [[nodiscard]] int most_threads() const;

  /// Runs the work for so many seconds. Progress and warnings go to the callbacks of `listener`.
  /// Each CPU's first wrong value gets a warning. A stop request ends it early, with what it has.
  [[nodiscard]] Score measure(int threads, double seconds, const Options& listener,
                              const Tamper& tamper = nullptr) const;

 private:
  Scorer(StandardWork work, Resources resources)
      : work_(std::move(work)), resources_(std::move(resources)) {}

  StandardWork work_;
  Resources resources_;
};

}  // namespace nqueens

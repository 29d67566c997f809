// Runs the standard work on several threads at once, checks every value, and scores the machine.
#pragma once

#include <algorithm>
#include <functional>
#include <set>

#include "core/engines/colour/standard.hpp"
#include "parallel/run/budget.hpp"

namespace nqueens {

/// What one standard core scores.
inline constexpr double kStandardScore = 1000;

/// What one thread has done.
struct Pace {
  /// How many standard cores it is worth; 0 if it finished nothing.
  [[nodiscard]] double speed() const {
    return seconds == 0 ? 0 : std::min(work / seconds, (work + cut_work) / (seconds + cut_seconds));
  }

  double work = 0, seconds = 0;          ///< of the units that it finished
  double cut_work = 0, cut_seconds = 0;  ///< of the one that it did not
};

struct Score {
  Budget budget{};
  bool short_of_memory = false;  ///< whether a thread had less than it could use
  double score = 0;              ///< 0 if no unit was finished
  double seconds_for_count = 0;
  std::size_t checked = 0, wrong = 0;
  std::set<int> bad_cpus{};  ///< known only if there was a thread for each CPU
  std::set<std::string> bad_gpus{};
};

/// If set, every value passes through it. Tests put a fault here.
using Tamper = std::function<Count(Count, const Stop&)>;

/// A stop request ends it early, with what it has. Each CPU's first wrong value gets a warning.
Score measure_score(const colour::StandardWork& work, double seconds, const Resources& resources,
                    const Tamper& tamper = nullptr);

}  // namespace nqueens

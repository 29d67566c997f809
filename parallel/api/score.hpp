// Runs the standard work on several threads at once, checks every value, and scores the machine.
#pragma once

#include <functional>
#include <set>

#include "core/engines/colour/chain.hpp"
#include "core/engines/colour/standard.hpp"
#include "parallel/run/budget.hpp"

namespace nqueens {

/// What one standard core scores.
inline constexpr double kStandardScore = 1000;

struct Score {
  Budget budget{};
  bool short_of_memory = false;  ///< whether a thread had less than it could use
  double score = 0;              ///< 0 if no unit was finished
  double seconds_for_count = 0;
  std::size_t checked = 0, wrong = 0;
  std::set<int> bad_cpus{};  ///< known only if there was a thread for each CPU
};

/// Computes a unit. Tests put a fault here.
using UnitComputer = std::function<Count(colour::Chain&, const colour::RingUnit&, const Stop&)>;

/// A stop request ends it early, with what it has. Each CPU's first wrong value gets a warning.
Score measure_score(const colour::StandardWork& work, double seconds, const Resources& resources,
                    const UnitComputer& compute = &colour::Chain::count);

}  // namespace nqueens

// A count's first digits, from many independent populations of partial boards. It shares nothing
// with any plan, so it checks the plans' weights too.
#pragma once

#include <cstdint>
#include <optional>
#include <random>

#include "core/board/problem.hpp"
#include "parallel/api/moments.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens {

struct SampledCount {
  /// Whether enough of the populations found solutions to give an interval.
  [[nodiscard]] bool is_sound() const;

  /// The 95% interval. If the sample is not sound, it runs from 0 to a bound that always holds.
  [[nodiscard]] Interval likely() const;

  /// The 99.9% interval, if the sample is sound.
  [[nodiscard]] std::optional<Interval> plausible() const;

  Moments estimates{};
  bool exact = false;  ///< a population held the whole tree
  double bound = 0;
};

struct SamplingLimit {
  double seconds;
  std::size_t populations = SIZE_MAX;
  std::uint64_t seed = std::random_device()();
};

/// Runs populations until the limit is reached. A stop request throws Stopped.
SampledCount sample_count(const Problem& problem, const SamplingLimit& limit,
                          const Resources& resources);

inline SampledCount sample_count(const Problem& problem, double seconds, const Options& options) {
  return sample_count(problem, SamplingLimit{seconds}, Resources(options));
}

}  // namespace nqueens

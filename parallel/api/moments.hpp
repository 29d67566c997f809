// The mean of a random sample, and how far it may be from the truth.
#pragma once

#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <cmath>

namespace nqueens {

/// A series for the 97.5% quantile of Student's t, erring on the wide side.
inline double t_quantile(double freedom) {
  return 1.96 + (2.37 + (2.82 + 5.56 / freedom) / freedom) / freedom;
}

class Moments {
 public:
  void add(double value) {
    count_ += 1;
    sum_ += value;
    squares_ += value * value;
  }

  [[nodiscard]] double count() const { return count_; }
  [[nodiscard]] double mean() const { return count_ == 0 ? 0 : sum_ / count_; }
  [[nodiscard]] double variance() const {
    return std::max(0.0, squares_ - sum_ * mean()) / freedom();
  }
  [[nodiscard]] double standard_error() const {
    return std::sqrt(variance() / std::max(count_, 1.0));
  }

  /// How many of the values bear the weight of the sum: all if they are equal, and 1 if one is all.
  [[nodiscard]] double effective_count() const {
    return squares_ == 0 ? 0 : sum_ * sum_ / squares_;
  }

  /// The sum over `population` values, of which the share `seen` is known exactly.
  [[nodiscard]] Interval total(double population, double seen) const {
    const double value = sum_ * (population / count_);
    const double margin =
        t_quantile(freedom()) * population * standard_error() * std::sqrt(1 - seen);
    return {value, std::max(0.0, value - margin), value + margin};
  }

 private:
  [[nodiscard]] double freedom() const { return std::max(count_ - 1, 1.0); }

  double count_ = 0, sum_ = 0, squares_ = 0;
};

}  // namespace nqueens

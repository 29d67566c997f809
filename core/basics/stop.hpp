// How a search learns that it should end.
#pragma once

#include <nqueens/count.hpp>

#include <cstdint>
#include <stop_token>
#include <utility>

namespace nqueens {

class Stop {
 public:
  Stop() = default;
  explicit Stop(std::stop_token token) : token_(std::move(token)) {}

  /// Fires at exactly the given check, so that a test can visit every stop point. One thread only.
  static Stop at_check(std::uint64_t number) {
    Stop stop;
    stop.checks_left_ = number;
    return stop;
  }

  /// A stop point: throws Stopped if a stop was requested.
  void check() const {
    if (token_.stop_requested() || (checks_left_ != 0 && --checks_left_ == 0)) throw Stopped();
  }

 private:
  std::stop_token token_;
  mutable std::uint64_t checks_left_ = 0;
};

}  // namespace nqueens

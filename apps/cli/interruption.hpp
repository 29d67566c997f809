// Turns SIGINT, SIGTERM, SIGUSR1 and a time limit into a stop request.
#pragma once

#include <optional>
#include <stop_token>
#include <thread>

#include "core/basics/clock.hpp"

namespace nqueens::app {

class Interruption {
 public:
  /// If `signals` is false, only the time limit is watched, and signals keep their usual effect.
  Interruption(bool signals, std::optional<double> time_limit);

  /// Makes a closed pipe on standard output ask for a stop too, so that it does not kill the
  /// program.
  static void catch_broken_pipes();

  [[nodiscard]] static bool signalled();
  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  Stopwatch clock_;
  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace nqueens::app

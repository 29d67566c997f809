// Turns SIGINT, SIGTERM, SIGUSR1 and a time limit into a stop request.
#pragma once

#include <optional>
#include <stop_token>
#include <thread>

#include "core/basics/clock.hpp"

namespace nqueens::app {

class Interruption {
 public:
  /// Without `signals`, they keep their usual effect.
  Interruption(bool signals, std::optional<double> time_limit);

  /// A reader that goes away is then one more signal, and a write to it only fails.
  static void catch_broken_pipes();

  [[nodiscard]] static bool signalled();
  [[nodiscard]] std::stop_token token() const { return source_.get_token(); }

 private:
  Stopwatch clock_;
  std::stop_source source_;
  std::jthread watcher_;
};

}  // namespace nqueens::app

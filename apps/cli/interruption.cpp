#include "apps/cli/interruption.hpp"

#include <algorithm>
#include <atomic>
#include <csignal>

namespace nqueens::app {
namespace {

std::atomic<bool> signal_seen = false;  // all that a handler may touch

}  // namespace

Interruption::Interruption(bool signals, std::optional<double> time_limit) {
  if (signals) {
    for (const int number : {SIGINT, SIGTERM, SIGUSR1}) {
      std::signal(number, [](int) { signal_seen = true; });
    }
  }
  if (!signals && !time_limit) return;
  // Stopping begins a little early, to leave time for saving.
  if (time_limit) *time_limit -= std::min(1.0, *time_limit / 20);
  watcher_ = every(std::chrono::milliseconds(10), [this, time_limit] {
    if (signal_seen || (time_limit && clock_.seconds() >= *time_limit)) source_.request_stop();
  });
}

void Interruption::catch_broken_pipes() {
  std::signal(SIGPIPE, [](int) { signal_seen = true; });
}

bool Interruption::signalled() { return signal_seen; }

}  // namespace nqueens::app

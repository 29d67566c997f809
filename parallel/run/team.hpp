// The one place where work meets oneTBB: a pipeline of numbered items on a set number of threads.
#pragma once

#include <nqueens/nqueens.hpp>

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>

#include "core/basics/stop.hpp"
#include "parallel/run/progress.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens {

using Item = std::uint64_t;

struct Stages {
  /// Returns the next item, or nothing at the end. One thread calls it at a time.
  std::function<std::optional<Item>()> fetch{};

  /// Does an item's work. Many threads call it at once.
  std::function<void(Item, const Stop&)> compute{};

  /// If set, it gets the computed items one at a time, in the order in which they were fetched.
  /// Returning false ends the run early.
  std::function<bool(Item)> merge{};

  /// If set, it is called once in every period, on a thread of its own. Returning false ends the
  /// run early.
  std::function<bool()> tick{};
  std::chrono::milliseconds tick_period{100};

  /// If set, it says how far the work has come after so many seconds. The ticking thread asks it
  /// ten times a second, if the caller wants progress.
  std::function<Headway(double)> headway{};

  /// The most items that are fetched and not yet merged; 0: one for each thread.
  std::size_t window = 0;
};

/// A `fetch` that yields 0, 1, ... up to `count`.
std::function<std::optional<Item>()> items_below(Item count);

class Team {
 public:
  /// It stops and warns through the resources, which must outlive it.
  Team(int threads, const Resources& resources);

  /// Returns `asked`, or fewer if so many threads cannot run.
  static int most_threads(int asked);
  [[nodiscard]] int size() const { return size_; }

  /// Returns the CPU seconds spent computing. The first exception from any stage stops the others
  /// and is thrown again here; a stop request throws Stopped.
  double run(const Stages& stages) const;  // NOLINT(modernize-use-nodiscard)

 private:
  int size_;
  const Resources& resources_;
};

}  // namespace nqueens

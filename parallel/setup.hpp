// A caller's options, checked, and with their defaults resolved.
#pragma once

#include <nqueens/nqueens.hpp>

#include <string_view>
#include <vector>

#include "core/engines.hpp"

namespace nqueens {

inline constexpr std::string_view kReference = "reference";

struct Setup {
  /// Throws std::invalid_argument.
  Setup(int size, const Options& options, Engines table = planned_engines());

  /// The engine for a total. Throws if the caller chose the reference, which has no plan for `use`.
  [[nodiscard]] const PlannedEngine& planned_engine(std::string_view use) const;

  /// The memory for each thread's counter. Throws, naming the least that would do, if the cap is
  /// too small.
  [[nodiscard]] std::size_t bytes_per_thread(const Plan& plan) const;

  const Options& options;
  Engines engines;
  int n;
  int threads;
  Simd simd;
  std::vector<int> prefix;  ///< 0-based
  bool holds_ledger = false;
};

}  // namespace nqueens

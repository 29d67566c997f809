// A caller's options, checked, and with their defaults resolved.
#pragma once

#include <nqueens/nqueens.hpp>

#include <optional>
#include <string_view>

#include "core/board/symmetry.hpp"
#include "core/engines/table.hpp"

namespace nqueens {

struct Request {
  /// Throws std::invalid_argument.
  Request(int size, const Options& options, Engines table = all_engines());

  /// The same request for another problem.
  [[nodiscard]] Request about(const Problem& other) const;

  /// These throw if the caller named an engine that cannot do it. `use` is what needs the plan.
  [[nodiscard]] const Engine& planned_engine(std::string_view use) const;
  [[nodiscard]] const Engine& listing_engine() const;

  /// Whether only a search through the solutions can answer: no plan adds up to what is asked.
  [[nodiscard]] bool needs_solutions() const;

  const Options& options;
  Engines engines;
  Problem problem;
  std::optional<Turn> turn;  ///< that the solutions must be unchanged by
  const Engine* named;       ///< null for "auto"
  int threads;
  Simd simd;
};

}  // namespace nqueens

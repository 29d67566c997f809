// A problem, cut by one version of one engine's plan. This decides every recorded number.
#pragma once

#include <memory>
#include <string>

#include "core/engines/table.hpp"

namespace nqueens {

/// How a checkpoint's header or an MPI job names a scheme.
struct SchemeId {
  Problem problem = 0;
  std::string plan{};
  int plan_version = 0;
  unsigned divisor = 0;
  PieceId pieces = 0;         ///< 0 from a published record, which does not say
  std::string fingerprint{};  ///< empty from a release before 1.1
};

struct Scheme {
  Scheme(const Problem& problem, const Engine& engine)
      : problem(problem), engine(&engine), plan(engine.make_plan(problem)) {}

  /// Sixteen hexadecimal digits that hash the board, and the units and weights of some fixed pieces
  /// as this build makes them. It takes a few milliseconds at most.
  [[nodiscard]] std::string fingerprint() const;

  [[nodiscard]] SchemeId id() const;

  Problem problem;
  const Engine* engine;
  std::shared_ptr<const Plan> plan;
};

/// Whether two ids name the same pieces. A field that either of them leaves out is not compared.
bool agree(const SchemeId& a, const SchemeId& b);

}  // namespace nqueens

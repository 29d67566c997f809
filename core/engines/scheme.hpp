// A problem, cut by one version of one engine's plan. This decides every recorded number.
#pragma once

#include <memory>
#include <string>

#include "core/engines/table.hpp"

namespace nqueens {

struct Scheme {
  Scheme(const Problem& problem, const Engine& engine)
      : problem(problem), engine(&engine), plan(engine.make_plan(problem)) {}

  Problem problem;
  const Engine* engine;
  std::shared_ptr<const Plan> plan;
};

}  // namespace nqueens

// What a caller's options come to, before any work is done. The functions throw
// std::invalid_argument for options that a count would refuse.
#pragma once

#include <nqueens/nqueens.hpp>

#include <string>

#include "core/engines/table.hpp"
#include "parallel/run/question.hpp"

namespace nqueens {

Problem problem_of(int n, const Options& options);

/// Checks the options, and returns them in the form that a checkpoint keeps.
Ask ask_of(int n, const Options& options);

/// What a count with some options would run on.
struct Setup {
  int threads;
  Simd simd;
};
Setup setup_of(const Options& options);

/// What a name such as "colour" or "colour@2" chooses.
struct NamedEngine {
  const Engine* engine;  ///< null for "auto"
  std::string name;      ///< in its usual spelling

  [[nodiscard]] bool can(Ability ability) const {
    return engine == nullptr || engine->can(ability);
  }
};
NamedEngine engine_named(const std::string& name);

/// Returns the plan that a new count would take. `use` says what needs a plan, for the message.
const Engine& plan_for(int n, const Options& options, std::string_view use);

/// Returns roughly how long a count would take, from a model and without timing anything. Returns 0
/// if the count has no plan.
double forecast_seconds(int n, const Options& options);

}  // namespace nqueens

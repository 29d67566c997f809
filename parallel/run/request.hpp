// A caller's options, checked and parted: what is counted, how it is cut, and what it runs on.
#pragma once

#include "parallel/run/engine_choice.hpp"
#include "parallel/run/question.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens {

struct Request {
  /// Throws std::invalid_argument if an option is bad, or if two cannot go together.
  Request(int n, const Options& options, Engines table = all_engines())
      : question(n, options), engine(options, table), resources(options) {
    engine.check_takes(question.problem);
    const bool has_board = !options.queens.empty() || !options.blocks.empty();
    ask = {.sizes = {n},
           .prefix = options.prefix,
           .board = has_board ? question.problem.text() : "",
           .unique = options.unique,
           .engine = engine.text()};
    if (options.gpu) std::ignore = engine.planned(question, "GPU code");
  }

  /// The same request for another problem.
  [[nodiscard]] Request about(const Problem& other) const {
    engine.check_takes(other);
    Request request = *this;
    request.question.problem = other;
    return request;
  }

  /// Whether only a search through the solutions can answer: no plan adds up to what is asked.
  [[nodiscard]] bool needs_solutions() const {
    return !engine.can(kPlan) || (question.unique && !question.problem.is_whole());
  }

  Question question;
  EngineChoice engine;
  Resources resources;
  Ask ask;
};

}  // namespace nqueens

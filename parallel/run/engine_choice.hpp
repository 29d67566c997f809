// How a count is cut: the engine that the caller named, if any, and the version of its plan.
#pragma once

#include <string>
#include <string_view>

#include "core/engines/table.hpp"
#include "parallel/run/question.hpp"

namespace nqueens {

/// The functions throw std::invalid_argument if the named engine cannot do what is asked.
class EngineChoice {
 public:
  /// Takes "auto", "colour" or "colour@1".
  explicit EngineChoice(const std::string& name, Engines table = all_engines());

  /// For GPUs, "auto" is the engine that has code for them.
  EngineChoice(const Options& options, Engines table);

  [[nodiscard]] Engines table() const { return table_; }

  /// Returns the engine that was named, or null for "auto". A name with no version stands for the
  /// latest that suits every problem.
  [[nodiscard]] const Engine* named() const { return named_; }

  [[nodiscard]] bool can(Ability ability) const {
    return named_ == nullptr || named_->can(ability);
  }

  /// The name in its usual spelling.
  [[nodiscard]] std::string text() const;

  /// Whether a count that this plan has begun may go on.
  [[nodiscard]] bool allows(const Engine& engine) const {
    if (named_ == nullptr) return true;
    return versioned_ ? named_ == &engine : named_->name == engine.name;
  }

  void check_takes(const Problem& problem) const;

  /// Returns the plan for a new count. `use` is what needs the plan, for the message.
  [[nodiscard]] const Engine& planned(const Question& question, std::string_view use) const;
  [[nodiscard]] const Engine& listing(const Problem& problem) const;

  /// Returns the fastest plan that it allows, and that is independent of all the `earlier` ones.
  [[nodiscard]] const Engine& confirming(const Question& question,
                                         const std::vector<const Engine*>& earlier) const;

 private:
  void require(Ability ability, const std::string& lack) const;

  Engines table_;
  const Engine* named_ = nullptr;
  bool versioned_ = false;
};

}  // namespace nqueens

#include "parallel/run/engine_choice.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>

namespace nqueens {
namespace {

std::string choices(Ability ability, Engines table) {
  std::string names = "; choose from auto";
  for (const std::string_view name : engine_names(ability, table)) names.append(", ").append(name);
  return names;
}

}  // namespace

EngineChoice::EngineChoice(const std::string& name, Engines table) : table_(table) {
  if (name == "auto") return;
  const std::size_t at = name.find('@');
  named_ = find_engine(name.substr(0, at), table);
  if (named_ == nullptr)
    throw std::invalid_argument("unknown engine '" + name + "'" + choices(kAnything, table));
  if (at == std::string::npos) return;
  std::string known(named_->name);
  for (const Engine& engine : table) {
    if (engine.name != named_->name || !engine.can(kPlan)) continue;
    known += ", " + engine.versioned_name();
    if (name.substr(at + 1) != std::to_string(engine.plan_version)) continue;
    named_ = &engine;
    versioned_ = true;
  }
  if (!versioned_)
    throw std::invalid_argument("unknown plan version '" + name + "'; choose from " + known);
}

EngineChoice::EngineChoice(const Options& options, Engines table)
    : EngineChoice(options.engine, table) {
  if (!options.gpu) return;
  if (named_ == nullptr) named_ = find_engine(engine_names(kGpu, table).front(), table);
  require(kGpu, "has no GPU code");
}

std::string EngineChoice::text() const {
  if (named_ == nullptr) return "auto";
  return versioned_ ? named_->versioned_name() : std::string(named_->name);
}

void EngineChoice::require(Ability ability, const std::string& lack) const {
  if (can(ability)) return;
  throw std::invalid_argument("the " + text() + " engine " + lack + choices(ability, table_));
}

void EngineChoice::check_takes(const Problem& problem) const {
  if (!problem.is_whole()) require(kAnyBoard, "counts whole totals only");
}

const Engine& EngineChoice::planned(const Question& question, std::string_view use) const {
  if (question.turn)
    throw std::invalid_argument("a count with a symmetry has no " + std::string(use));
  if (question.unique && !question.problem.is_whole()) {
    throw std::invalid_argument("a count of a board's or a prefix's unique solutions has no " +
                                std::string(use));
  }
  require(kPlan, "has no " + std::string(use));
  if (named_ == nullptr) return fastest_engine(question.problem, /*listing=*/false, table_);
  return versioned_ ? *named_ : best_version(*named_, question.problem, table_);
}

const Engine& EngineChoice::confirming(const Question& question,
                                       const std::vector<const Engine*>& earlier) const {
  assert(!earlier.empty());
  std::ignore = planned(question, "second plan");
  const auto is_fit = [&](const Engine& engine) {
    const auto checks = [&](const Engine* other) { return are_independent(engine, *other); };
    return allows(engine) && std::ranges::all_of(earlier, checks);
  };
  if (const Engine* const fastest = fastest_allowed(question.problem, is_fit, table_))
    return *fastest;
  throw std::invalid_argument("the " + text() + " engine has no plan that is independent of " +
                              earlier.front()->versioned_name() + ", so it cannot confirm it");
}

const Engine& EngineChoice::listing(const Problem& problem) const {
  require(kList, "cannot list solutions");
  return named_ != nullptr ? *named_ : fastest_engine(problem, /*listing=*/true, table_);
}

}  // namespace nqueens

#include "apps/cli/remedies.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>

#include "core/text/strings.hpp"

namespace nqueens::app {
namespace {

std::string shell_words(const std::vector<std::string>& paths) {
  std::vector<std::string> words;
  std::ranges::transform(paths, std::back_inserter(words), shell_word);
  return fmt::format("{}", fmt::join(words, " "));
}

bool is_folder(const std::string& path) {
  std::error_code unknown;
  return std::filesystem::is_directory(path, unknown);
}

std::string remedy_for(const Dispute& dispute) {
  if (!dispute.is_decided) {
    return fmt::format("to see which is wrong, run: nqueens audit {} --piece {}",
                       shell_words(dispute.checkpoints), dispute.piece);
  }
  const Testimony& suspect = dispute.suspect;
  if (suspect.kind == Testimony::Kind::kRecord) return "leave that record out";
  return "to set the first aside, run: " + discard_command(suspect.checkpoint, suspect.file);
}

/// A wrong sum does not say which piece is wrong. To count its plan again does, and takes a small
/// part of the time of an audit. If the plan has been repeated, only an audit can tell more.
std::string remedy_for(const WrongTotal& wrong) {
  std::vector<std::string> checkpoints = wrong.checkpoints;
  const auto folder = std::ranges::find_if(checkpoints, is_folder);
  const std::filesystem::path home = folder != checkpoints.end() ? *folder : "";
  const auto suspect = std::ranges::find_if(
      wrong.suspects, [](const Sum& sum) { return sum.engine != nullptr && !sum.is_repeated; });
  if (suspect == wrong.suspects.end()) {
    return fmt::format("to look for the wrong piece, run: nqueens audit {} --sample 24h --save {}",
                       shell_words(checkpoints), shell_word(home.empty() ? "." : home.string()));
  }
  const Engine& plan = *suspect->engine;
  const std::string again = home / fmt::format("again-{}{}", plan.name, plan.plan_version);
  if (home.empty()) checkpoints.push_back(again);
  return fmt::format(
      "to find the wrong piece, count one plan again into another folder and merge; run: {} "
      "--engine {} --checkpoint {} && nqueens merge {}",
      count_command(wrong.problem), plan.versioned_name(), shell_word(again),
      shell_words(checkpoints));
}

}  // namespace

std::string explain(const std::exception& error) {
  std::string remedy;
  if (const auto* const disputed = dynamic_cast<const Disputed*>(&error)) {
    remedy = remedy_for(disputed->dispute);
  } else if (const auto* const wrong = dynamic_cast<const WrongTotal*>(&error)) {
    if (!wrong->checkpoints.empty()) remedy = remedy_for(*wrong);
  } else if (const auto* const another = dynamic_cast<const AnotherCount*>(&error)) {
    remedy = "to go on with what it holds, run: nqueens count --checkpoint " +
             shell_word(another->checkpoint);
  } else if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) {
    return "out of memory; try a lower --memory or fewer --threads";
  }
  return remedy.empty() ? error.what() : error.what() + ("; " + remedy);
}

std::string count_command(const Problem& problem) {
  auto prefix = problem.as_prefix();
  if (!prefix)
    return fmt::format("echo '{}' | tr / '\\n' | nqueens count --board -", problem.text());
  if (prefix->empty()) return fmt::format("nqueens count {}", problem.size());
  for (int& column : *prefix) ++column;
  return fmt::format("nqueens count {} --prefix {}", problem.size(), fmt::join(*prefix, ","));
}

std::string discard_command(const std::string& checkpoint, const std::string& file) {
  return fmt::format("nqueens discard {} --file {}", shell_word(checkpoint), shell_word(file));
}

}  // namespace nqueens::app

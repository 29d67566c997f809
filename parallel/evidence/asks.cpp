#include "parallel/evidence/asks.hpp"

#include <algorithm>

namespace nqueens::checkpoint {
namespace {

Ask ask_for(const Account& account) {
  const Problem& problem = account.id.problem;
  Ask ask{.sizes = {problem.size()}, .engine = account.engine->versioned_name()};
  if (const auto prefix = problem.as_prefix()) {
    for (const int column : *prefix) ask.prefix.push_back(column + 1);
  } else {
    ask.board = problem.text();
  }
  return ask;
}

bool states_its_ask(const Account& account) {
  return std::ranges::any_of(account.sources,
                             [](const auto& one) { return one.second.header.ask.has_value(); });
}

/// Infers the command of each account whose files do not state one.
std::map<const Account*, Ask> inferred_asks(const Evidence& evidence) {
  std::map<const Account*, Ask> asks;
  std::map<std::pair<int, int>, std::set<std::vector<int>>> prefixes;  // by size and rows
  const auto shape_of = [](const Ask& ask) {
    return std::pair<int, int>(ask.sizes.front(), ask.prefix.size());
  };
  for (const Account* account : evidence.accounts()) {
    if (states_its_ask(*account)) continue;
    const Ask& ask = asks[account] = ask_for(*account);
    prefixes[shape_of(ask)].insert(ask.prefix);
  }
  for (auto& [account, ask] : asks) {
    const auto [n, rows] = shape_of(ask);
    if (prefixes.at({n, rows}).size() > 1) ask = {.sizes = {n}, .by_prefix = rows};
  }
  return asks;
}

/// When a command first ran, and the shards of all the runs of its plans.
struct Runs {
  std::string started;
  std::set<Shards> shards{};
};

}  // namespace

std::vector<Begun> begun_in(const Evidence& evidence) {
  const std::map<const Account*, Ask> inferred = inferred_asks(evidence);
  std::map<Ask, Runs> runs_by_ask;
  for (const Account* account : evidence.accounts()) {
    std::set<Shards> shards;
    std::set<Ask> asks;
    for (const auto& [file, source] : account->sources) {
      if (!source.is_work()) continue;
      const Header& header = source.header;
      shards.insert(header.shards);
      if (!header.ask && !inferred.contains(account)) continue;
      const Ask& ask = header.ask ? *header.ask : inferred.at(account);
      asks.insert(ask);
      Runs& runs = runs_by_ask.try_emplace(ask, Runs{header.started}).first->second;
      runs.started = std::min(runs.started, header.started);
    }
    for (const Ask& ask : asks) runs_by_ask.at(ask).shards.insert(shards.begin(), shards.end());
  }

  std::vector<Begun> begun;
  begun.reserve(runs_by_ask.size());
  for (const auto& [ask, runs] : runs_by_ask) begun.push_back({ask, joined(runs.shards)});
  std::ranges::stable_sort(begun, {}, [&](const Begun& one) {
    return std::pair(one.ask.confirm, runs_by_ask.at(one.ask).started);
  });
  return begun;
}

}  // namespace nqueens::checkpoint

#include "parallel/evidence/prefixes.hpp"

#include <algorithm>
#include <cmath>

#include "core/engines/reference/backtrack.hpp"
#include "parallel/evidence/summary.hpp"
#include "parallel/run/classes.hpp"

namespace nqueens::checkpoint {
namespace {

Ask ask_for(const Account& account) {
  const Problem& problem = account.id.problem;
  Ask ask{.sizes = {problem.size()}, .engine = account.engine->versioned_name()};
  const auto prefix = problem.as_prefix();
  if (!prefix) ask.board = problem.text();
  for (const int column : prefix.value_or(ask.prefix)) ask.prefix.push_back(column + 1);
  return ask;
}

PrefixRow row_of(const Evidence& evidence, const Problem& whole, int rows) {
  constexpr std::size_t kMostAbsent = 100;
  PrefixRow row{whole, rows};
  Count sum;
  std::size_t absent = 0;
  for_each_prefix(whole, rows, {}, [&](std::span<const int> columns, const Problem& problem) {
    const Account* const account = furthest_account(evidence, problem);
    const auto count = account != nullptr && account->complete() ? std::optional(total_of(*account))
                                                                 : std::nullopt;
    ++row.prefixes, row.finished += count ? 1 : 0, sum += count.value_or(0);
    if (account != nullptr || ++absent <= kMostAbsent)
      row.cells.push_back({{columns.begin(), columns.end()}, account, count});
  });
  if (row.finished == row.prefixes) row.sum = sum;
  return row;
}

}  // namespace

void for_each_prefix(const Problem& whole, int rows, const Stop& stop,
                     const std::function<void(std::span<const int>, const Problem&)>& visit) {
  const bool mirrored = has(whole.symmetries(), kMirror);
  const auto visit_one = [&](const Placement& queens) {
    std::vector<int> columns;
    Board own = whole.board(), image = own;
    for (int row = 0; row < rows; ++row) {
      columns.push_back(queens[row] + 1);
      own.place(row, queens[row]);
      image.place(row, whole.size() - 1 - queens[row]);
    }
    visit(columns, Problem(mirrored ? std::min(own, image) : own));
  };
  reference::for_each_placement(whole, rows, visit_one, stop);
}

void check_sum_of_prefixes(const Problem& whole, bool unique, Count sum,
                           const Resources& resources) {
  check_published(whole, unique, sum, "the sum of the prefixes");
  if (!unique) check_symmetry(whole, sum, resources, /*thorough=*/false);
}

std::vector<Ask> asks_in(const Evidence& evidence) {
  std::map<std::pair<int, int>, std::set<std::vector<int>>> prefixes;  // by size and rows
  std::vector<std::pair<Ask, std::string>> found;
  for (const Account* account : evidence.accounts()) {
    const bool is_stated = std::ranges::any_of(
        account->sources, [](const auto& one) { return one.second.header.ask.has_value(); });
    for (const auto& [file, source] : account->sources) {
      if (!source.is_work() || (is_stated && !source.header.ask)) continue;
      const Ask& ask = found
                           .emplace_back(is_stated ? *source.header.ask : ask_for(*account),
                                         source.header.started)
                           .first;
      if (!is_stated && !ask.prefix.empty())
        prefixes[{ask.sizes[0], ask.prefix.size()}].insert(ask.prefix);
    }
  }
  std::ranges::stable_sort(found, {}, &std::pair<Ask, std::string>::second);
  std::vector<Ask> asks;
  std::set<Ask> seen;
  for (auto [ask, started] : found) {
    const auto alike = prefixes.find({ask.sizes[0], ask.prefix.size()});
    if (alike != prefixes.end() && alike->second.size() > 1 && alike->second.contains(ask.prefix))
      ask = {.sizes = ask.sizes, .by_prefix = static_cast<int>(ask.prefix.size())};
    if (seen.insert(ask).second) asks.push_back(ask);
  }
  return asks;
}

std::vector<PrefixRow> prefix_rows(const Evidence& evidence) {
  constexpr double kMostPlacements = 1e7;  // more would take long to go through, or to count
  std::set<std::pair<Problem, int>> wanted;
  for (const Ask& ask : asks_in(evidence)) {
    for (const int n : ask.sizes) {
      if (ask.by_prefix != 0 &&
          std::pow(n, ask.by_prefix - std::ssize(ask.prefix)) <= kMostPlacements)
        wanted.emplace(Question(n, ask.applied_to({}, n)).problem, ask.by_prefix);
    }
  }
  std::vector<PrefixRow> all;
  all.reserve(wanted.size());
  for (const auto& [whole, rows] : wanted) all.push_back(row_of(evidence, whole, rows));
  std::erase_if(all, [](const PrefixRow& row) {
    return std::ranges::count(row.cells, nullptr, &PrefixRow::Cell::account) ==
           std::ssize(row.cells);
  });
  return all;
}

}  // namespace nqueens::checkpoint

#include "parallel/evidence/prefixes.hpp"

#include <algorithm>
#include <cmath>

#include "core/engines/reference/backtrack.hpp"
#include "parallel/evidence/asks.hpp"
#include "parallel/evidence/summary.hpp"

namespace nqueens::checkpoint {
namespace {

PrefixRow row_of(const Evidence& evidence, const Problem& whole, int rows) {
  constexpr std::size_t kMostAbsent = 100;
  PrefixRow row{whole, rows};
  std::size_t absent = 0;
  for_each_prefix(whole, rows, {}, [&](std::span<const int> columns, const Problem& problem) {
    const Account* const account = furthest_account(evidence, problem);
    ++row.prefixes;
    if (account == nullptr) ++absent;
    if (account != nullptr && account->complete()) ++row.finished;
    if (account != nullptr || absent <= kMostAbsent)
      row.cells.push_back({{columns.begin(), columns.end()}, account});
  });
  return row;
}

}  // namespace

void for_each_prefix(const Problem& whole, int rows, const Stop& stop,
                     const std::function<void(std::span<const int>, const Problem&)>& visit) {
  const bool mirrored = has(whole.symmetries(), kMirror);
  const auto visit_one = [&](const Placement& queens) {
    std::vector<int> columns;
    Board own = whole.board();
    Board image = own;
    for (int row = 0; row < rows; ++row) {
      columns.push_back(queens[row] + 1);
      own.place(row, queens[row]);
      image.place(row, whole.size() - 1 - queens[row]);
    }
    visit(columns, Problem(mirrored ? std::min(own, image) : own));
  };
  reference::for_each_placement(whole, rows, visit_one, stop);
}

std::vector<PrefixRow> prefix_rows(const Evidence& evidence) {
  constexpr double kMostPlacements = 1e7;  // more would take long to go through, or to count
  std::set<std::pair<Problem, int>> wanted;
  for (const auto& [ask, shards] : begun_in(evidence)) {
    for (const int n : ask.sizes) {
      const double placements = std::pow(n, ask.by_prefix - std::ssize(ask.prefix));
      if (ask.by_prefix != 0 && placements <= kMostPlacements)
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

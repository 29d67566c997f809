#include "apps/commands/list_check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace nqueens::app {
namespace {

constexpr std::size_t kMostNamed = 5;
constexpr std::size_t kMostSolutions = 20'000'000;  // at 20 bytes each

/// Returns a number below 2^125 that is different for each permutation, and keeps their order.
Count::Value rank_of(const Placement& queens, int n) {
  Count::Value rank = 0;
  if (n <= 25) {
    for (int row = 0; row < n; ++row) rank = rank << 5 | queens[row];
    return rank;
  }
  Mask unused = first_bits(n);
  for (int row = 0; row < n; ++row) {
    rank = rank * (n - row) + std::popcount(unused & first_bits(queens[row]));
    unused ^= bit(queens[row]);
  }
  return rank;
}

Placement least_image(const Placement& queens, int n) {
  Placement least = queens;
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry) {
    Placement image{};
    for (int row = 0; row < n; ++row) {
      const Square square = image_of({row, queens[row]}, symmetry, n);
      image[square.row] = static_cast<std::uint8_t>(square.column);
    }
    least = std::min(least, image);
  }
  return least;
}

/// Returns why a listed placement is no solution. If it is one, returns nothing and fills in
/// `queens`.
std::optional<std::string> fault_of(const readers::Listed& listed, const Board& board,
                                    Placement& queens) {
  const int n = board.size();
  const int base = listed.base;
  std::uint64_t taken = 0, falling = 0, rising = 0;
  for (int row = 0; row < n; ++row) {
    if (listed.columns[row] == readers::Listed::kNoQueen)
      return fmt::format("row {} does not have one queen", row + base);
    const int column = listed.columns[row] - base;
    if (column < 0 || column >= n)
      return fmt::format("{} is not from {} to {}", column + base, base, n - 1 + base);
    if (!has(board.allowed(row), column))
      return fmt::format("the board allows no queen at {},{}", row + base, column + base);
    const std::uint64_t queen = std::uint64_t{1} << column;
    if (((taken | falling >> (n - 1 - row) | rising >> row) & queen) != 0) {
      int other = 0;
      while (queens[other] != column && std::abs(queens[other] - column) != row - other) ++other;
      return fmt::format("the queens at {},{} and {},{} attack each other", other + base,
                         queens[other] + base, row + base, column + base);
    }
    taken |= queen;
    falling |= queen << (n - 1 - row);
    rising |= queen << row;
    queens[row] = static_cast<std::uint8_t>(column);
  }
  return std::nullopt;
}

std::string describe(const readers::Listed& listed, std::size_t number, const std::string& fault) {
  const std::string columns = replaced(fmt::format("{}", fmt::join(listed.columns, " ")),
                                       std::to_string(readers::Listed::kNoQueen), "?");
  const bool may_be_header = number == 1 && std::ranges::is_sorted(listed.columns);
  return fmt::format("line {} is invalid: solution {} is {}, and {}{}", listed.line, number,
                     columns, fault, may_be_header ? "; if it is a header, remove it" : "");
}

}  // namespace

ListCheck::ListCheck(LineReader& input, std::optional<Problem> problem, bool unique) {
  const auto judge = [&](const readers::Listed& listed) {
    n = static_cast<int>(listed.columns.size());
    if (!problem) problem = n;
    if (!listed.is_drawn) base = listed.base;
    const std::size_t number = seen_.size() + invalid + 1;
    if (number > kMostSolutions)
      input.reject(
          "a list can have at most 20,000,000 solutions; check it in parts, with --prefix");
    Placement queens{};
    const auto fault = fault_of(listed, problem->board(), queens);
    if (fault) {
      ++invalid;
      if (invalid <= kMostNamed) faults.push_back(describe(listed, number, *fault));
      return;
    }
    const Count::Value rank = rank_of(unique ? least_image(queens, n) : queens, n);
    seen_.push_back(
        {2 * rank + (listed.is_drawn ? 1 : 0), static_cast<std::uint32_t>(listed.line)});
  };
  totals =
      readers::read_list(input, problem ? std::optional(problem->size()) : std::nullopt, judge);
  if (!problem)
    throw std::invalid_argument(input.name() + " has no solution to tell its size by; give N");
  n = problem->size();
  find_repeats();
  if (n == 0) valid = 1;  // its one solution has no columns, and so is in any text
}

void ListCheck::find_repeats() {
  if (!std::is_sorted(seen_.begin(), seen_.end())) std::sort(seen_.begin(), seen_.end());
  std::map<std::size_t, std::size_t> repeats;  // the first few lines, and what each repeats
  for (auto first = seen_.begin(), next = first; next != seen_.end(); ++next) {
    const bool is_new_solution = next == seen_.begin() || next->key / 2 != first->key / 2;
    if (is_new_solution) ++valid;
    if (next->key != first->key) first = next;
    if (next == first) continue;
    ++repeated;
    repeats[next->line] = first->line;
    if (repeats.size() > kMostNamed) repeats.erase(std::prev(repeats.end()));
  }
  for (const auto& [line, first] : repeats)
    faults.push_back(fmt::format("line {} repeats line {}", line, first));
}

bool ListCheck::holds(std::span<const int> columns) const {
  Placement queens{};
  std::ranges::transform(columns, queens.begin(), [](int column) { return column - 1; });
  const Count::Value rank = rank_of(queens, n);
  const auto found = std::lower_bound(seen_.begin(), seen_.end(), Seen{2 * rank, 0});
  return found != seen_.end() && found->key / 2 == rank;
}

}  // namespace nqueens::app

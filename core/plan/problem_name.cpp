#include "core/plan/problem_name.hpp"

#include <algorithm>

#include "core/plan/digest.hpp"

namespace nqueens {

std::string name_of(const Problem& problem) {
  std::string name = "N=" + std::to_string(problem.size());
  if (const auto prefix = problem.as_prefix()) {
    const char* separator = " with prefix ";
    for (const int column : *prefix) {
      name += separator + std::to_string(column + 1);
      separator = ",";
    }
    return name;
  }
  Digest digest;
  digest.add(problem.board());
  return name + " on board " + hex_digits(digest.value()).substr(0, 8);
}

std::string attack_among(std::vector<std::pair<int, int>> queens, const std::vector<int>& prefix) {
  for (int row = 1; const int column : prefix) queens.emplace_back(row++, column);
  std::ranges::sort(queens);
  const auto name = [](std::pair<int, int> queen) {
    return std::to_string(queen.first) + "," + std::to_string(queen.second);
  };
  for (auto later = queens.begin(); later != queens.end(); ++later) {
    for (auto other = queens.begin(); *other != *later; ++other) {
      const int down = later->first - other->first;
      const int across = std::abs(later->second - other->second);
      if (down == 0 || across == 0 || down == across) return name(*other) + " and " + name(*later);
    }
  }
  return "";
}

}  // namespace nqueens

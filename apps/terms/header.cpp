// What the names of a table's columns say about them.
#include <array>

#include "apps/terms/parts.hpp"

namespace nqueens::app::terms {
namespace {

/// The first rule that fits a name holds. A word fits within it, or only as all of it after '='.
struct Rule {
  Meaning meaning;
  std::string_view words;
};

constexpr std::array kRules{
    Rule{{Role::kEstimate, 1}, "=countinterval"},
    Rule{{Role::kOther, 1}, "time second thread node core cpu persec speed ratio version commit"},
    Rule{{Role::kPart, 1}, "prefix =squares =turn"},
    Rule{{Role::kClasses, 1}, "unique fundamental class a002562 symmetry =distinct"},
    Rule{{Role::kTotal, 3}, "=count =solutions =an =qn =a000170 =a000170n"},
    Rule{{Role::kSize, 3}, "=n"},
    Rule{{Role::kTotal, 2}, "solution a000170 sungen solucion =total =all =totalcount"},
    Rule{{Role::kSize, 2}, "size board queens dimension"},
    Rule{{Role::kTotal, 1}, "count total value result anzahl =q =a =term"},
    Rule{{Role::kSize, 1}, "=order =index =k =i"}};

}  // namespace

Meaning meaning_of(std::string_view name) {
  std::string key = lowercase(name.substr(0, 200));
  std::erase_if(key, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  for (const auto& [meaning, words] : kRules) {
    for (const std::string_view word : split(words, ' ')) {
      if (word.starts_with('=') ? key == word.substr(1) : contains(key, word)) return meaning;
    }
  }
  return {};
}

}  // namespace nqueens::app::terms

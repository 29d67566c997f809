// What one cell means: a whole number as people write it, a size, or the name of a column.
#include <algorithm>
#include <array>
#include <regex>

#include "apps/terms/parts.hpp"

namespace nqueens::app::terms {
namespace {

/// Gives a column's name its role; the first rule that fits is used. A rule's word may be any part
/// of the name, but one that starts with '=' must be the whole name.
struct Rule {
  Meaning meaning;
  std::string_view words;
};

constexpr std::array kRules{
    Rule{{Role::kEstimate, 1}, "=countinterval"},
    Rule{{Role::kOther, 1},
         "time second thread node core cpu persec speed ratio version commit first rate elapsed"},
    Rule{{Role::kPart, 1}, "prefix =squares =turn"},
    Rule{{Role::kClasses, 1}, "unique fundamental class a002562 symmetry =distinct"},
    Rule{{Role::kTotal, 3}, "=count =solutions =an =qn =a000170 =a000170n"},
    Rule{{Role::kSize, 3}, "=n"},
    Rule{{Role::kTotal, 2}, "solution a000170 sungen solucion =total =all =totalcount"},
    Rule{{Role::kSize, 2}, "size board queens dimension"},
    Rule{{Role::kTotal, 1}, "count total value result anzahl =q =a =term"},
    Rule{{Role::kSize, 1}, "=order =index =k =i"}};

}  // namespace

bool is_unit(std::string_view word) {
  return contains(" ns us \u00B5s \u03BCs ms s sec secs seconds min h hours per % kb mb gb ",
                  " " + lowercase(word) + " ");
}

Meaning meaning_of(std::string_view name) {
  if (const auto words = words_of(name.substr(0, contains(name, "n(s)") ? 0 : 200));
      std::ranges::any_of(words, is_unit))
    return {Role::kOther, 1};
  std::string key = lowercase(name.substr(0, 200));
  std::erase_if(key, [](char c) { return (c < 'a' || c > 'z') && (c < '0' || c > '9'); });
  for (const auto& [meaning, words] : kRules) {
    for (const std::string_view word : split(words, ' ')) {
      if (word.starts_with('=') ? key == word.substr(1) : contains(key, word)) return meaning;
    }
  }
  return {};
}

Number parse_number(std::string_view cell) {
  static const std::regex marked(R"re((?:="|'|\+)?(.*?)(?:["']|U?LL?|u?ll|[uUn])?)re"),
      zero_fraction(R"((.+)([.,])0*)"),
      grouped(R"([1-9]\d{0,2}([,.'_ \v])(?:(?:\d{3}\1)*|(?:\d\d\1)*)\d{3})"),
      scientific(R"((\d)[.,]?(\d*)[eE]\+?(\d\d?))");
  if (is_digits(cell)) return {parse_count(cell), "does not fit in 128 bits"};
  if (cell.size() > 64 || !has_digit(cell.substr(0, 3))) return {};
  std::string text = std::regex_replace(std::string(cell), marked, "$1");
  std::smatch part;
  if (std::regex_match(text, part, scientific)) {
    const std::string digits = part.str(1) + part.str(2);
    const std::size_t length = std::stoul(part[3]) + 1;
    const bool whole =
        length <= digits.size() && digits.find_first_not_of('0', length) == std::string::npos;
    return {
        whole ? parse_count(digits.substr(0, length)) : std::nullopt,
        "has been rounded to scientific notation; write out every digit, or keep counts as text"};
  }
  if (std::regex_match(text, part, zero_fraction) && !contains(part.str(1), part.str(2))) {
    if (std::regex_match(text, grouped))
      return {{}, "may have a thousands separator or a decimal point; write the digits alone"};
    text = part.str(1);
  }
  if (std::regex_match(text, grouped))
    std::erase_if(text, [](char c) { return c < '0' || c > '9'; });
  return {parse_count(text)};
}

bool is_open(std::string_view cell) {
  return cell.find_first_not_of('?') == std::string_view::npos ||
         contains(" - -- n/a #n/a na nan null none unknown open tbd [] ",
                  " " + lowercase(cell) + " ");
}

std::optional<int> size_in(std::string_view cell) {
  static const std::regex size(R"((?:[A-Za-z][=(])?['+]?(\d\d?)(?:[.,]0*| *x *\1)?\)?:?)");
  if (!has_digit(cell)) return std::nullopt;
  std::cmatch part;
  if (cell.size() > 16 || is_digits(cell) ||
      !std::regex_match(cell.data(), cell.data() + cell.size(), part, size)) {
    const auto n = parse_number(cell).value;
    return n && *n < 100 ? std::optional(static_cast<int>(n->value())) : std::nullopt;
  }
  return std::stoi(part[1]);
}

}  // namespace nqueens::app::terms

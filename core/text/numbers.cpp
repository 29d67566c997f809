#include "core/text/numbers.hpp"

#include <functional>
#include <regex>

#include "core/text/strings.hpp"

namespace nqueens {

std::size_t number_at(std::string_view text, std::size_t at, bool with_commas) {
  const auto digit = [&](std::size_t i) { return i < text.size() && is_digit(text[i]); };
  if (digit(at - 1) || (at > 0 && is_letter(text[at - 1]))) return 0;
  std::size_t end = at + (text[at] == '-' && (at == 0 || text[at - 1] != '-') ? 1 : 0);
  if (!digit(end)) return 0;
  for (; end < text.size(); ++end) {
    const std::string_view mark = text.substr(end, 1);
    const bool is_group = mark == "," && digit(end + 2) && digit(end + 3) && !digit(end + 4);
    const bool joins = contains(".:-/x'_\veE+", mark) || (is_group && with_commas);
    const bool is_exponent = contains("eE", mark) && contains("+-", text.substr(end + 1, 1));
    if (!digit(end) && !(joins && digit(end + (is_exponent ? 2 : 1)))) break;
  }
  return end - at;
}

std::optional<Count> whole_number(std::string_view text) {
  if (text.size() == 1 && is_digit(text[0])) return text[0] - '0';  // a long list is mostly these
  if (text.size() == 2 && is_digit(text[0]) && is_digit(text[1]))
    return 10 * (text[0] - '0') + text[1] - '0';
  if (!has_digit(text)) return {};
  if (text.size() > 80 || is_digits(text)) return parse_count(text);
  static const std::regex grouped(
      R"((\d+|[1-9]\d{0,2}([,.'_ \v])(\d{2,3}\2)*\d{3})([.,](00?|0{4,}))?)");
  static const std::regex exponent(R"((\d)\.?(\d*)[eE]\+?(\d\d?))");
  std::match_results<std::string_view::iterator> match;
  if (std::regex_match(text.begin(), text.end(), match, exponent)) {
    const std::string all = match.str(1) + match.str(2);
    const std::size_t length = 1 + std::stoul(match[3]);
    if (length > all.size() || !is_of(all.substr(length), "0")) return {};
    return parse_count(all.substr(0, length));
  }
  if (!std::regex_match(text.begin(), text.end(), match, grouped)) return {};
  std::string digits = match[1];
  if (digits.ends_with(".000") && digits.size() < 8) return {};
  std::erase_if(digits, std::not_fn(is_digit));
  return parse_count(digits);
}

}  // namespace nqueens

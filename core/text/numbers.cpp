#include "core/text/numbers.hpp"

#include "core/text/strings.hpp"

namespace nqueens {
namespace {

bool has_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && is_digit(text[at]);
}

/// Whether the mark at this place joins the digits on each side of it into one number.
bool joins_digits(std::string_view text, std::size_t at, bool with_commas) {
  const char mark = text[at];
  const bool is_exponent = mark == 'e' || mark == 'E';
  const bool has_sign = at + 1 < text.size() && (text[at + 1] == '+' || text[at + 1] == '-');
  if (is_exponent) return has_digit_at(text, at + (has_sign ? 2 : 1));
  if (!has_digit_at(text, at + 1)) return false;
  if (mark != ',') return contains(".:-/x'_\v+", {&mark, 1});
  const bool starts_group =
      has_digit_at(text, at + 2) && has_digit_at(text, at + 3) && !has_digit_at(text, at + 4);
  return with_commas && starts_group;
}

/// Removes an ending such as ".0". Three zeros stay, since they may be a group of thousands.
std::string_view without_decimal_zeros(std::string_view text) {
  const std::size_t point = text.find_last_not_of('0');
  if (point == std::string_view::npos || (text[point] != '.' && text[point] != ',')) return text;
  const std::size_t zeros = text.size() - point - 1;
  return zeros == 0 || zeros == 3 ? text : text.substr(0, point);
}

/// Groups have three digits, or in India two, except for the first and the last.
std::optional<Count> grouped_number(std::string_view text) {
  const std::size_t first_mark = text.find_first_not_of("0123456789");
  const char mark = text[first_mark];
  if (first_mark < 1 || first_mark > 3 || text[0] == '0' || !contains(",.'_ \v", {&mark, 1}))
    return std::nullopt;
  const std::vector<std::string_view> groups = split(text, mark);
  if (groups.back().size() != 3) return std::nullopt;
  if (mark == '.' && groups.size() == 2 && groups.back() == "000") return std::nullopt;
  std::string digits(groups.front());
  for (std::size_t i = 1; i < groups.size(); ++i) {
    if (groups[i].size() != 2 && groups[i].size() != 3) return std::nullopt;
    digits += groups[i];
  }
  return parse_count(digits);
}

/// Reads 9.2E+01. In 1.42E+04 the last two digits are not written, and may have been rounded off.
std::optional<Count> number_with_exponent(std::string_view mantissa, std::string_view exponent) {
  if (exponent.starts_with('+')) exponent.remove_prefix(1);
  std::string digits(mantissa);
  if (digits.size() > 1 && digits[1] != '.') return std::nullopt;
  if (digits.size() > 1) digits.erase(1, 1);
  const std::optional<Count> power = parse_count(exponent);
  if (!power || *power >= digits.size()) return std::nullopt;
  const auto length = static_cast<std::size_t>(power->value()) + 1;
  return is_of(digits.substr(length), "0") ? parse_count(digits.substr(0, length)) : std::nullopt;
}

}  // namespace

std::size_t number_at(std::string_view text, std::size_t at, bool with_commas) {
  if (at >= text.size()) return 0;
  const char before = at > 0 ? text[at - 1] : ' ';
  if (is_digit(before) || is_letter(before)) return 0;
  const bool has_minus = text[at] == '-' && before != '-';
  std::size_t end = has_minus ? at + 1 : at;
  if (!has_digit_at(text, end)) return 0;
  while (end < text.size() && (is_digit(text[end]) || joins_digits(text, end, with_commas))) ++end;
  return end - at;
}

std::optional<Count> whole_number(std::string_view text) {
  if (is_digits(text)) return parse_count(text);
  if (const std::size_t e = text.find_first_of("eE"); e != std::string_view::npos)
    return number_with_exponent(text.substr(0, e), text.substr(e + 1));
  text = without_decimal_zeros(text);
  if (text.empty()) return std::nullopt;
  return is_digits(text) ? parse_count(text) : grouped_number(text);
}

}  // namespace nqueens

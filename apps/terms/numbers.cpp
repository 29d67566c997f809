#include "apps/terms/numbers.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "apps/text/strings.hpp"
#include "core/count.hpp"

namespace nqueens::app::terms {
namespace {

constexpr auto kEnd = std::string_view::npos;

[[noreturn]] void reject(std::string_view text, const std::string& cause) {
  throw std::invalid_argument(in_quotes(text) + " " + cause);
}

/// Without the marks that make a spreadsheet keep a number as text, and a plus sign.
std::string_view unmarked(std::string_view text) {
  text = trimmed(text);
  if (text.size() >= 3 && text.starts_with("=\"") && text.ends_with('"')) {
    text = text.substr(2, text.size() - 3);
  }
  if (text.size() >= 2 && text.starts_with('\'') && text.ends_with('\'')) text.remove_suffix(1);
  if (text.starts_with('\'') || text.starts_with('+')) text.remove_prefix(1);
  return text;
}

/// The digits of "14,200" or of "3,65,596"; nothing if the groups are of other lengths.
std::optional<std::string> ungrouped(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kDigits);
  if (first == kEnd) return std::string(text);
  if (!contains(",.'_ \v", text.substr(first, 1)) || first == 0 || first > 3 || text[0] == '0') {
    return std::nullopt;
  }
  const auto groups = split(text, text[first]);
  std::string digits(groups[0]);
  for (std::size_t i = 1; i < groups.size(); ++i) {
    const std::size_t length = i + 1 < groups.size() && groups[1].size() == 2 ? 2 : 3;
    if (groups[i].size() != length) return std::nullopt;
    digits += groups[i];
  }
  return digits;
}

bool is_scientific(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE");
  return mark != kEnd && has_digit(text.substr(0, mark)) && has_digit(text.substr(mark)) &&
         text.find_first_not_of("0123456789.,eE+-") == kEnd;
}

/// The digits of a number in scientific notation, if it shows them all.
std::optional<std::string> expanded(std::string_view text) {
  const std::size_t mark = text.find_first_of("eE");
  const auto exponent = parse_count(unmarked(text.substr(mark + 1)));
  std::string digits(text.substr(0, mark));
  if (digits.size() > 1 && (digits[1] == '.' || digits[1] == ',')) {
    digits.erase(1, 1);
  } else if (digits.size() > 1) {
    return std::nullopt;
  }
  if (!exponent || *exponent >= digits.size()) return std::nullopt;
  const auto length = static_cast<std::size_t>(exponent->value()) + 1;
  return digits.find_first_not_of('0', length) == kEnd ? std::optional(digits.substr(0, length))
                                                       : std::nullopt;
}

std::optional<std::string> digits_of(std::string_view text) {
  if (is_scientific(text)) {
    if (auto digits = expanded(text)) return digits;
    reject(
        text,
        "has been rounded to scientific notation; write out every digit, or keep counts as text");
  }
  const std::size_t point = text.find_last_of(".,");
  const bool zero_fraction = point != kEnd && text.find(text[point]) == point &&
                             text.find_first_not_of('0', point + 1) == kEnd;
  auto grouped = ungrouped(text);
  if (!zero_fraction) return grouped;
  if (grouped) {
    reject(text, "may have a thousands separator or a decimal point; write the digits alone");
  }
  return ungrouped(text.substr(0, point));
}

}  // namespace

bool is_open(std::string_view text) {
  constexpr std::array kMarks{"-",    "--",   "n/a",     "#n/a", "na", "nan",
                              "null", "none", "unknown", "open", "tbd"};
  text = trimmed(text);
  return text.find_first_not_of('?') == kEnd ||
         std::ranges::find(kMarks, lowercase(text)) != kMarks.end();
}

bool is_numeric(std::string_view text) {
  text = unmarked(text);
  return has_digit(text) && text.find_first_not_of("0123456789.,'_ \veE+-") == kEnd;
}

std::string_view bare_size(std::string_view text) {
  text = trimmed(text);
  if (text.size() > 2 && (text[1] == '=' || (text[1] == '(' && text.ends_with(')'))) &&
      !has_digit(text.substr(0, 1))) {
    return text.substr(2, text.size() - (text[1] == '(' ? 3 : 2));
  }
  const auto sides = split(text, 'x');
  return sides.size() == 2 && trimmed(sides[0]) == trimmed(sides[1]) ? sides[0] : text;
}

std::optional<Count> parse_number(std::string_view text) {
  if (is_open(text)) return std::nullopt;
  const auto digits = digits_of(unmarked(text));
  if (!digits || !is_digits(*digits)) reject(text, "is not a whole number");
  const auto value = parse_count(*digits);
  if (!value) reject(text, "does not fit in 128 bits");
  return value;
}

std::string normalised(std::string_view line) {
  constexpr std::array<std::pair<std::string_view, char>, 10> kForms{{{"\u00A0", kThinSpace},
                                                                      {"\u2009", kThinSpace},
                                                                      {"\u202F", kThinSpace},
                                                                      {"\xA0", kThinSpace},
                                                                      {"\u2019", '\''},
                                                                      {"\u201C", '"'},
                                                                      {"\u201D", '"'},
                                                                      {"\u00D7", 'x'},
                                                                      {"\u2013", '-'},
                                                                      {"\u2014", '-'}}};
  std::string result;
  while (!line.empty()) {
    if (const std::string_view wide = line.substr(0, 3);
        wide >= "\uFF10" && wide <= "\uFF19" && wide.size() == 3) {
      result += static_cast<char>('0' + (wide[2] & 15));
      line.remove_prefix(3);
      continue;
    }
    const auto* form = kForms.end();
    if (static_cast<unsigned char>(line[0]) > 127) {
      form = std::ranges::find_if(kForms, [&](const auto& f) { return line.starts_with(f.first); });
    }
    result += form != kForms.end() ? form->second : line[0];
    line.remove_prefix(form != kForms.end() ? form->first.size() : 1);
  }
  return result;
}

}  // namespace nqueens::app::terms

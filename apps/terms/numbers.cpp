// Whole numbers as spreadsheets and people write them.
#include <algorithm>
#include <regex>

#include "apps/terms/parts.hpp"
#include "core/basics/count.hpp"

namespace nqueens::app::terms {

Number parse_number(std::string_view cell) {
  static const std::regex marked(R"re((?:="|'|\+)?(.*?)["']?)re"), zero_fraction(R"((.+)([.,])0*)"),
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

std::string normalised(std::string_view line) {
  static const std::vector<std::pair<std::string_view, std::string_view>> forms{
      {"\u00A0", "\v"},   {"\u2009", "\v"}, {"\u202F", "\v"}, {"\xA0", "\v"},  {"\u2019", "'"},
      {"\u201C", "\""},   {"\u201D", "\""}, {"\u00D7", "x"},  {"\u2013", "-"}, {"\u2014", "-"},
      {"\u2026", " ..."}, {"`", ""},        {"$", ""},        {"**", ""}};
  std::string result;
  for (std::size_t taken = 0; !line.empty(); line.remove_prefix(taken)) {
    const auto form = std::ranges::find_if(forms, [&](const auto& from) {
      return line[0] == from.first[0] && line.starts_with(from.first);
    });
    const bool wide_digit =
        line.substr(0, 3) >= "\uFF10" && line.substr(0, 3) <= "\uFF19" && line.size() > 2;
    result += wide_digit            ? kDigits.substr(line[2] & 15, 1)
              : form != forms.end() ? form->second
                                    : line.substr(0, 1);
    taken = wide_digit ? 3 : form != forms.end() ? form->first.size() : 1;
  }
  return result;
}

}  // namespace nqueens::app::terms

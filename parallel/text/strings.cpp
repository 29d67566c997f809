#include "parallel/text/strings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <span>

#include "apps/formats/text.hpp"

namespace nqueens::app {
namespace {

struct Unit {
  const char* name;
  double size;
  double from;  ///< the least value that is shown in it
};

std::string in_units(double value, std::span<const Unit> units) {
  const Unit* unit = units.data();
  for (const Unit& larger : units) {
    if (value >= larger.from) unit = &larger;
  }
  const double scaled = value / unit->size;
  return fmt::format("{:.{}f} {}", scaled, scaled < 10 ? 1 : 0, unit->name);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (;;) {
    const std::size_t end = text.find(separator);
    parts.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool has_digit(std::string_view text) {
  return text.find_first_of(kDigits) != std::string_view::npos;
}

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(kDigits) == std::string_view::npos;
}

std::vector<std::string> words_of(std::string_view line) {
  const auto is_at = [&](std::size_t at, int (*kind)(int)) {
    return at < line.size() && kind(static_cast<unsigned char>(line[at])) != 0;
  };
  std::vector<std::string> words;
  for (std::size_t at = 0, end = 0; at < line.size(); at = std::max(end, at + 1)) {
    for (end = at; is_at(end, isalpha);) ++end;
    for (const bool number = end == at; number && is_at(end, isdigit);) {
      if (++end < line.size() && contains(",.'_:-/x\v", line.substr(end, 1)) &&
          is_at(end + 1, isdigit))
        ++end;
    }
    if (end > at) words.push_back(lowercase(line.substr(at, end - at)));
  }
  return words;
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

// The JSON library replaces what is not UTF-8, so that characters can then be told by their bytes.
std::string printable(std::string_view text) {
  using Range = std::pair<std::string_view, std::string_view>;
  constexpr std::array kControls{
      Range{{"\0", 1}, "\x1F"},
      Range{"\x7F", "\x7F"},
      Range{"\xC2\x80", "\xC2\x9F"},
      Range{"\xD8\x9C", "\xD8\x9C"},  // C1; the Arabic letter mark
      Range{"\xE2\x80\x8B", "\xE2\x80\x8F"},
      Range{"\xE2\x80\xA8", "\xE2\x80\xAE"},   // NOLINT(misc-misleading-bidirectional)
      Range{"\xE2\x81\xA0", "\xE2\x81\xAF"}};  // separators, joiners and directions
  std::string result = Json::parse(json_text(Json(text)));
  for (std::size_t at = 0; at < result.size(); ++at) {
    for (const auto& [low, high] : kControls) {
      const std::string_view next = std::string_view(result).substr(at, low.size());
      if (low <= next && next <= high) result.replace(at, low.size(), "?");
    }
  }
  return result;
}

std::string shell_word(std::string_view path) {
  const std::string word = fmt::format("{}{}", path.starts_with('-') ? "./" : "", path);
  const bool plain = std::ranges::all_of(word, [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("/._-+").find(c) != std::string_view::npos;
  });
  return plain ? word : fmt::format("'{}'", fmt::join(split(word, '\''), R"('\'')"));
}

std::string readable_time(double seconds) {
  constexpr double kDay = 86400, kYear = 365.25 * kDay;
  constexpr std::array<Unit, 6> kUnits{{{"ms", 1e-3, 0},
                                        {"s", 1, 1},
                                        {"min", 60, 120},
                                        {"h", 3600, 7200},
                                        {"days", kDay, 2 * kDay},
                                        {"years", kYear, 2 * kYear}}};
  return in_units(seconds, kUnits);
}

std::string readable_bytes(std::size_t bytes) {
  constexpr std::array<Unit, 3> kUnits{
      {{"KiB", 0x1p10, 0}, {"MiB", 0x1p20, 0x1p20}, {"GiB", 0x1p30, 0x1p30}}};
  return in_units(static_cast<double>(bytes), kUnits);
}

std::string as_ranges(const std::vector<int>& numbers) {
  std::string text;
  for (std::size_t first = 0, last = 0; first < numbers.size(); first = ++last) {
    while (last + 1 < numbers.size() && numbers[last + 1] == numbers[last] + 1) ++last;
    text += fmt::format("{}{}", first == 0 ? "" : ",", numbers[first]);
    if (last > first) text += fmt::format("-{}", numbers[last]);
  }
  return text;
}

}  // namespace nqueens::app

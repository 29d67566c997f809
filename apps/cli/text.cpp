#include "apps/cli/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cmath>
#include <cwchar>
#include <cwctype>
#include <iomanip>
#include <span>
#include <sstream>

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

/// An apostrophe keeps a spreadsheet from running what looks like a formula.
std::string csv_text(std::string_view raw) {
  std::string text = printable(raw);
  if (trimmed(text).find_first_of("=+-@") == 0) text.insert(0, "'");
  if (text.find_first_of(",;\"") == std::string::npos) return text;
  std::ostringstream quoted;
  quoted << std::quoted(text, '"', '"');
  return quoted.str();
}

std::string csv_cell(const Json& value) {
  if (value.is_null()) return "";
  if (value.is_array()) return fmt::format("{}", fmt::join(value.get<std::vector<int>>(), " "));
  if (value.is_number_float()) return fmt::format("{:.6f}", value.get<double>());
  return value.is_string() ? csv_text(value.get<std::string>()) : value.dump();
}

}  // namespace

std::string printable(std::string_view text) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t before = uselocale(utf8);
  std::string result;
  for (std::size_t length = 0; !text.empty(); text.remove_prefix(length)) {
    wchar_t c = 0;
    std::mbstate_t state{};
    length = std::mbrtowc(&c, text.data(), text.size(), &state);
    const bool is_character = length != 0 && length <= text.size();
    if (!is_character) length = 1;
    // Accents and the vowel signs of many alphabets have no width of their own.
    const bool is_shown = is_character && (wcwidth(c) > 0 || iswctype(c, wctype("combining")) != 0);
    result += is_shown ? text.substr(0, length) : "?";
  }
  uselocale(before);
  return result;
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

std::string percent(double share) {
  const int decimals =
      share > 0 ? std::clamp(-1 - static_cast<int>(std::floor(std::log10(share))), 0, 12) : 0;
  return fmt::format("{:.{}f}%", 100 * share, decimals);
}

std::string readable_bytes(std::size_t bytes) {
  constexpr std::array<Unit, 3> kUnits{
      {{"KiB", 0x1p10, 0}, {"MiB", 0x1p20, 0x1p20}, {"GiB", 0x1p30, 0x1p30}}};
  return in_units(static_cast<double>(bytes), kUnits);
}

std::string json_text(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

std::string csv_lines(const Json& row, bool with_header) {
  std::vector<std::string> names, cells;
  for (const auto& field : row.items()) {
    names.push_back(field.key());
    cells.push_back(csv_cell(field.value()));
  }
  return (with_header ? fmt::format("{}\n", fmt::join(names, ",")) : "") +
         fmt::format("{}\n", fmt::join(cells, ","));
}

}  // namespace nqueens::app

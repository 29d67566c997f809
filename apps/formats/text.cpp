#include "apps/formats/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <iomanip>
#include <sstream>

#include "parallel/text/strings.hpp"

namespace nqueens::app {
namespace {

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

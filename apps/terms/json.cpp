#include "apps/terms/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "apps/terms/columns.hpp"
#include "apps/text/strings.hpp"
#include "parallel/text/lines.hpp"

namespace nqueens::app::terms {
namespace {

using Json = nlohmann::json;

constexpr int kDeepest = 32;

/// Whether a line opens an object, perhaps within an array; "{1, 0, 0, 2}" is a list.
bool opens_object(std::string_view text) {
  if (text.starts_with('[')) text = trimmed(text.substr(1));
  return text.starts_with('{') && !has_digit(trimmed(text.substr(1)).substr(0, 1));
}

void read_value(const Json& value, std::size_t line, Collector& collector) {
  if (value.is_object()) {
    std::vector<std::string> names, cells;
    for (const auto& field : value.items()) {
      const Json& cell = field.value();
      // A float this large has lost digits, even where it prints as a whole number.
      const bool rounded = cell.is_number_float() && cell.get<double>() > 0x1p53;
      names.push_back(field.key());
      cells.push_back(cell.is_string() ? cell.get<std::string>()
                      : rounded        ? fmt::format("{:.5e}", cell.get<double>())
                                       : cell.dump());
    }
    if (const auto columns = Columns::from_names(names)) {
      return columns->read(cells, line, collector);
    }
    if (std::ranges::all_of(names, is_digits)) {
      for (std::size_t i = 0; i < names.size(); ++i) collector.add(names[i], cells[i], line);
      return;
    }
  }
  bool nested = false;
  for (const Json& inner : value) {
    if (inner.is_structured()) read_value(inner, line, collector);
    nested = nested || inner.is_structured();
  }
  if (value.is_object() && !nested) collector.skip(line, "the object has no n and count");
}

}  // namespace

bool JsonReader::read(std::string_view text, std::size_t line) {
  if (!seen_ && !opens_object(text)) return false;
  seen_ = true;
  for (const char c : text) {
    if (depth_ == 0) {
      if (contains("[], \t", {&c, 1})) continue;
      if (c != '{') collector_.fail(line, in_quotes(text) + " is not a JSON object");
      first_line_ = line;
    }
    object_ += c;
    if (in_string_) {
      in_string_ = escaped_ || c != '"';
      escaped_ = !escaped_ && c == '\\';
    } else if (c == '"') {
      in_string_ = true;
    } else if (c == '{' || c == '[') {
      if (++depth_ > kDeepest) collector_.fail(line, "the JSON is nested too deeply");
    } else if ((c == '}' || c == ']') && --depth_ == 0) {
      read_object();
    }
  }
  if (object_.size() > Lines::kLongestLine) {
    collector_.fail(first_line_, "the JSON object is longer than 1 MiB");
  }
  if (depth_ > 0) object_ += '\n';
  return true;
}

void JsonReader::read_object() {
  const Json object = Json::parse(std::exchange(object_, {}), nullptr, false);
  if (object.is_discarded()) collector_.fail(first_line_, "the object is not valid JSON");
  read_value(object, first_line_, collector_);
}

void JsonReader::finish() const {
  if (depth_ > 0) collector_.fail(first_line_, "the JSON object is never closed");
}

}  // namespace nqueens::app::terms

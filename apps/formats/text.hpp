// JSON and CSV in which someone's text can only be text.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace nqueens::app {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const T& value) {
  return value == T() ? Json() : Json(value);
}

/// On one line, in ASCII.
std::string json_text(const Json& value);

/// The values of an object as a row, after its keys if `with_header`. Each line is ended.
std::string csv_lines(const Json& row, bool with_header);

}  // namespace nqueens::app

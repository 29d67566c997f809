// Output in which someone's text can only be text, and quantities as people read them.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "core/text/strings.hpp"

namespace nqueens::app {

using Json = nlohmann::ordered_json;

template <class T>
Json or_null(const T& value) {
  return value == T() ? Json() : Json(value);
}

/// Makes a user's text safe to print. It puts '?' for each byte that is not UTF-8, and for each
/// character that could control a terminal or the direction of text.
std::string printable(std::string_view text);

/// Writes a time in a fitting unit: "850 ms", "12 s", "3.5 h", "210 years".
std::string readable_time(double seconds);

/// Writes a share as "0.0012%", "4.5%" or "30500%".
std::string percent(double share);

/// Writes a size such as "512 KiB" or "1.5 GiB".
std::string readable_bytes(std::size_t bytes);

/// Writes JSON on one line, in ASCII.
std::string json_text(const Json& value);

/// Writes an object's values as a line of CSV. With `with_header`, a line of its keys comes first.
std::string csv_lines(const Json& row, bool with_header);

}  // namespace nqueens::app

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

/// With '?' for each byte that is not UTF-8, and each character with no width: these control a
/// terminal or the direction of text.
std::string printable(std::string_view text);

/// "850 ms", "12 s", "3.5 h", "210 years".
std::string readable_time(double seconds);

/// A share as "0.0012%", "4.5%" or "30500%".
std::string percent(double share);

/// "512 KiB", "1.5 GiB".
std::string readable_bytes(std::size_t bytes);

/// On one line, in ASCII.
std::string json_text(const Json& value);

/// The values of an object as a row, after its keys if `with_header`. Each line is ended.
std::string csv_lines(const Json& row, bool with_header);

}  // namespace nqueens::app

#include "apps/cli/values.hpp"

#include <nqueens/nqueens.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <istream>
#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <stdexcept>

#include "core/text/line_reader.hpp"
#include "core/text/strings.hpp"

namespace nqueens::app {
namespace {

[[noreturn]] void reject(std::string_view what, std::string_view text, std::string_view allowed) {
  throw std::invalid_argument(fmt::format("{} must be {}, not {}", what, allowed, in_quotes(text)));
}

/// Reads a positive decimal number with a unit after it, and multiplies it by that unit's factor.
std::optional<double> scaled(std::string_view text, const std::map<std::string, double>& units) {
  const std::size_t length = std::min(text.find_first_not_of("0123456789."), text.size());
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + length, number);
  const auto unit = units.find(lowercase(text.substr(length)));
  const bool is_number = error == std::errc() && end == text.data() + length;
  if (!is_number || number <= 0 || unit == units.end()) return std::nullopt;
  return number * unit->second;
}

}  // namespace

std::uint64_t parse_whole(std::string_view what, std::string_view text, std::uint64_t least,
                          std::uint64_t most) {
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_number = error == std::errc() && end == text.data() + text.size();
  if (is_number && least <= value && value <= most) return value;

  const auto ends = split(text, '-');
  const bool looks_like_range = ends.size() == 2 && is_digits(ends[0]) && is_digits(ends[1]);
  if (looks_like_range && (what == "N" || what == "--piece"))
    reject(what, text,
           fmt::format("a number, or where a range is taken, {}..{}", ends[0], ends[1]));
  reject(what, text, fmt::format("a whole number from {} to {}", least, most));
}

int parse_size(std::string_view text) {
  return static_cast<int>(parse_whole("N", text, 0, kMaxSize));
}

std::vector<int> parse_sizes(std::string_view text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string_view::npos) return {parse_size(text)};
  const auto rejected = [&] {
    reject("a range", text, fmt::format("A..B with 0 <= A <= B <= {}", kMaxSize));
  };
  int first = 0, last = 0;
  try {
    first = parse_size(text.substr(0, dots));
    last = parse_size(text.substr(dots + 2));
  } catch (const std::invalid_argument&) {
    rejected();
  }
  if (first > last) rejected();
  std::vector<int> sizes(last - first + 1);
  std::iota(sizes.begin(), sizes.end(), first);
  return sizes;
}

int read_size(std::istream& stream) {
  LineReader lines(stream, "standard input", 1);
  std::string text;
  while (const auto line = lines.next_text()) {
    if (const std::string_view word = trimmed(*line); !word.empty()) {
      text.append(text.empty() ? "" : " ").append(word);
    }
    if (!text.empty()) parse_whole("N on standard input", text, 0, kMaxSize);
  }
  if (text.empty()) {
    throw std::invalid_argument(
        fmt::format("standard input is empty; give N, from 0 to {}", kMaxSize));
  }
  return parse_size(text);
}

std::vector<int> parse_prefix(std::string_view text) {
  std::vector<int> columns;
  for (const std::string_view column : split(text, ',')) {
    columns.push_back(static_cast<int>(
        parse_whole("each column of --prefix " + in_quotes(text), trimmed(column), 1, kMaxSize)));
  }
  return columns;
}

std::pair<int, int> parse_square(const std::string& option, std::string_view text) {
  const auto parts = split(text, ',');
  if (parts.size() != 2) reject(option, text, "a row and a column, as in 4,2");
  const auto line = [&](const std::string& what, std::string_view part) {
    return static_cast<int>(
        parse_whole(what + option + " " + in_quotes(text), trimmed(part), 1, kMaxSize));
  };
  return {line("the row of ", parts[0]), line("the column of ", parts[1])};
}

void parse_shards(std::string_view text, Batch& batch) {
  const auto parts = split(text, '/');
  if (parts.size() != 2)
    reject("--shard", text, "I/K with I from 1 to K, or a list such as 2-3,7/8");
  const std::string of = " of --shard " + in_quotes(text);
  const std::uint64_t shards = parse_whole("K" + of, parts[1], 1, std::numeric_limits<int>::max());
  std::vector<std::pair<int, int>> ranges;
  for (const std::string_view range : split(parts[0], ',')) {
    const std::uint64_t first = parse_whole("I" + of, range.substr(0, range.find('-')), 1, shards);
    // With no dash, the end is the same number as the start.
    const std::string_view end = range.substr(range.find('-') + 1);
    ranges.emplace_back(first, parse_whole("the end of a range" + of, end, first, shards));
  }
  std::ranges::sort(ranges);
  batch.shards = static_cast<int>(shards);
  batch.shard = ranges.front().first;
  if (batch.shard < ranges.front().second)
    batch.more_shards.emplace_back(batch.shard + 1, ranges.front().second);
  batch.more_shards.insert(batch.more_shards.end(), ranges.begin() + 1, ranges.end());
}

double parse_duration(std::string_view text, std::string_view option) {
  const auto seconds =
      scaled(text, {{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86400}});
  if (!seconds) reject(option, text, "a positive time such as 90s, 30m, 12h or 2d");
  return *seconds;
}

double parse_score(std::string_view text) {
  const auto score = text == "0" ? 0 : scaled(text, {{"", 1}});
  if (!score) reject("--min-score", text, "a number such as 1500");
  return *score;
}

std::size_t parse_memory(std::string_view text, std::string_view option) {
  std::map<std::string, double> units{{"", 1}, {"b", 1}};
  double factor = 1;
  for (const std::string letter : {"k", "m", "g", "t"}) {
    factor *= 1024;
    for (const char* const ending : {"", "b", "ib"}) units[letter + ending] = factor;
  }
  const auto bytes = scaled(text, units);
  if (!bytes || *bytes < 1 || *bytes > 0x1p62) {
    reject(option, text, "a size such as 512M or 8G");
  }
  return static_cast<std::size_t>(*bytes);
}

}  // namespace nqueens::app

// The values that arguments take. Numbers are always decimal, which CLI11's own conversions do not
// promise. Each function throws std::invalid_argument, naming the value and what is allowed.
#pragma once

#include <nqueens/nqueens.hpp>

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nqueens::app {

std::uint64_t parse_whole(std::string_view what, std::string_view text, std::uint64_t least,
                          std::uint64_t most);
int parse_size(std::string_view text);

/// Reads "12" or "12..16".
std::vector<int> parse_sizes(std::string_view text);

/// Reads the one size in a stream, as an online judge gives it.
int read_size(std::istream& stream);

/// Reads columns such as "2,4".
std::vector<int> parse_prefix(std::string_view text);

/// Reads a row and a column, such as "4,2".
std::pair<int, int> parse_square(const std::string& option, std::string_view text);

/// Reads "3/64" or "2-3,7/64" into the batch.
void parse_shards(std::string_view text, Batch& batch);

/// Reads "90", "90s", "1.5m", "12h" or "2d", and returns seconds.
double parse_duration(std::string_view text, std::string_view option = "--time-limit");

/// Reads "512M" or "8G", and returns bytes. The units are powers of 1024.
std::size_t parse_memory(std::string_view text, std::string_view option = "--memory");

double parse_score(std::string_view text);

}  // namespace nqueens::app

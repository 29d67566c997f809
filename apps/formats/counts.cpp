#include "apps/formats/counts.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "apps/cli/log.hpp"
#include "apps/cli/text.hpp"
#include "core/board/problem.hpp"
#include "core/board/published.hpp"
#include "core/plan/problem_name.hpp"

namespace nqueens::app {
namespace {

Json row_of(int n, std::span<const int> prefix, Count count, const Options& options,
            const std::string& squares, const Report* details) {
  const Report none;
  const Report& report = details != nullptr ? *details : none;
  const auto time = [&](double seconds) {
    return details != nullptr ? Json(std::round(seconds * 1e6) / 1e6) : Json();
  };
  return {{"n", n},
          {"count", to_string(count)},
          {"prefix", std::vector<int>(prefix.begin(), prefix.end())},
          {"unique", options.unique},
          {"engine", or_null(report.engine)},
          {"simd", or_null(report.simd)},
          {"threads", or_null(report.threads)},
          {"seconds", time(report.seconds)},
          {"cpu_seconds", time(report.cpu_seconds)},
          {"version", or_null(report.version)},
          {"squares", or_null(squares)},
          {"turn", or_null(options.symmetry)},
          {"plan_version", or_null(report.plan_version)},
          {"commit", or_null(report.commit)},
          {"gpu", or_null(report.gpu)},
          {"gpu_seconds", report.gpu_seconds ? time(*report.gpu_seconds) : Json()}};
}

/// Returns a comment that names the sequence, unless that is A000170.
std::string bfile_heading(const Options& options) {
  if (options.unique) return "# A002562\n";
  if (options.symmetry.empty()) return "";
  return options.symmetry == "half-turn" ? "# A032522\n" : "# A033148\n";
}

}  // namespace

Problem problem_of(const Report& report) {
  return Problem::from_text(report.board, report.n).value();
}

std::optional<std::vector<int>> prefix_of(const Report& report) {
  auto prefix = problem_of(report).as_prefix();
  if (prefix) std::ranges::for_each(*prefix, [](int& column) { ++column; });
  return prefix;
}

std::string name_of(const Report& report) { return name_of(problem_of(report)); }

void CountPrinter::check(const Arguments& arguments, const std::vector<int>& sizes) {
  if (arguments.by_prefix && arguments.format == "plain" && sizes.size() > 1) {
    throw std::invalid_argument("--by-prefix takes one size, unless the format is csv or json");
  }
  if (arguments.format != "bfile") return;
  if (arguments.by_prefix || arguments.has_board()) {
    throw std::invalid_argument(
        "a b-file holds whole totals; for prefixes and boards choose plain, csv or json");
  }
  const auto gap = std::ranges::adjacent_find(sizes, [](int a, int b) { return b != a + 1; });
  if (gap != sizes.end()) {
    throw std::invalid_argument(
        fmt::format("a b-file needs consecutive sizes, but {} follows {}", gap[1], gap[0]));
  }
}

void CountPrinter::print(const Report& report) {
  const auto prefix = arguments_.paths.empty() ? arguments_.options.prefix
                                               : prefix_of(report).value_or(std::vector<int>());
  print(report.n, prefix, report.count.value(), &report);
  output_.flush();
  const auto term = published_term(report.n, arguments_.options.unique);
  if (term && !term->in_oeis && term->value == report.count) {
    log::info(fmt::format("N={} agrees with {}", report.n, term->source));
  }
}

void CountPrinter::print(int n, std::span<const int> prefix, Count count) {
  print(n, prefix, count, nullptr);
}

void CountPrinter::print(int n, std::span<const int> prefix, Count count, const Report* details) {
  const bool is_first = !std::exchange(started_, true);
  const Options& options = arguments_.options;
  const std::string& format = arguments_.format;
  if (format == "json" || format == "csv") {
    const Json row = row_of(n, prefix, count, options, squares_of(n, details), details);
    return output_.write(format == "json" ? json_text(row) + '\n' : csv_lines(row, is_first));
  }
  if (format == "bfile") {
    if (is_first) output_.write(bfile_heading(options));
    // A002562 and A032522 have no term for N=0.
    if (n == 0 && (options.unique || options.symmetry == "half-turn")) return;
  }
  output_.write(label_of(n, prefix, details) + to_string(count) + '\n');
}

// The field stays empty for a board that is only a prefix.
std::string CountPrinter::squares_of(int n, const Report* details) const {
  const bool is_merged = !arguments_.paths.empty();
  if (is_merged) return prefix_of(*details) ? "" : details->board;
  return arguments_.has_queens_or_blocks() ? problem_of(n, arguments_.options).text() : "";
}

// Returns what stands before the count on a plain line.
std::string CountPrinter::label_of(int n, std::span<const int> prefix,
                                   const Report* details) const {
  if (arguments_.by_prefix) return fmt::format("{} ", fmt::join(prefix, " "));
  if (mixed_ && !details->board.empty()) {
    if (prefix_of(*details)) return name_of(*details) + ": ";
    return fmt::format("N={} on board {}: ", n, details->board);
  }
  const bool names_size = mixed_ || arguments_.several_sizes || arguments_.format == "bfile";
  return names_size ? fmt::format("{} ", n) : "";
}

}  // namespace nqueens::app

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/verdicts.hpp"
#include "apps/terms/reader.hpp"
#include "parallel/request.hpp"

namespace nqueens::app {
namespace {

constexpr int kLargestQuickReference = 12;

std::vector<std::string> engines_of(const Arguments& arguments) {
  std::vector<std::string> engines;
  const auto add = [&](std::string_view name) {
    if (std::ranges::find(engines, name) == engines.end()) engines.emplace_back(name);
  };
  for (const std::string& name : arguments.engines) {
    const Options options{.engine = name};
    std::ignore = Request(0, options);
    add(find_engine(name) != nullptr ? find_engine(name)->name : name);
  }
  if (!engines.empty()) return engines;
  for (const Engine& engine : all_engines()) {
    // One that is never the fastest on the empty board would hold the others up.
    if (engine.fastest_from != Engine::kNever || !engine.is_planned()) add(engine.name);
  }
  return engines;
}

/// The rows, with all but their computed counts. A file decides the rows unless sizes are named.
std::map<int, Row> rows_of(const Arguments& arguments, const std::set<int>& sizes) {
  const bool unique = arguments.options.unique;
  std::map<int, Row> rows;
  if (!arguments.against || !arguments.sizes.empty()) {
    for (const int n : sizes) rows[n] = {};
  }
  if (arguments.against) {
    const terms::Reading reading = terms::read_file(*arguments.against, unique);
    for (const std::string& warning : reading.warnings) log::warn(warning);
    for (const auto& [n, term] : reading.terms) rows[n] = {.file = term.value, .open = !term.value};
    const auto checkable = [&](const auto& row) {
      return row.second.file && (sizes.contains(row.first) || published(row.first, unique));
    };
    if (std::ranges::none_of(rows, checkable)) {
      throw std::invalid_argument(
          "no term of " + *arguments.against +
          " can be checked: none is published or among the sizes to compute");
    }
  }
  for (auto& [n, row] : rows) {
    row.n = n;
    row.published = published_term(n, unique);
  }
  return rows;
}

}  // namespace

ExitCode verify_with(const Tally& tally, const Arguments& arguments, Output& output) {
  const std::vector<int> listed = arguments.sizes.empty() ? parse_sizes("0..16") : arguments.sizes;
  const std::set<int> sizes(listed.begin(), listed.end());
  const std::vector<std::string> engines = engines_of(arguments);
  std::map<int, Row> rows = rows_of(arguments, sizes);
  VerdictPrinter printer(arguments, engines, rows, *sizes.rbegin(), output);

  ExitCode code = kDone;
  Options options = arguments.options;
  for (auto& [n, row] : rows) {
    for (const std::string& engine : engines) {
      const bool slow = arguments.engines.empty() && n > kLargestQuickReference &&
                        !find_engine(engine)->is_planned();
      if (!sizes.contains(n) || slow) continue;
      options.engine = engine;
      ProgressBar bar(arguments, fmt::format("N={} by {}", n, engine));
      row.computed.emplace_back(engine, tally(n, bar.attach(options), {}).count.value());
    }
    printer.print(row);
    if (const auto mismatch = row.mismatch()) {
      log::error(*mismatch);
      code = kCheckFailed;
    }
  }
  return code;
}

ExitCode run_verify(const Arguments& arguments, Output& output) {
  return verify_with(tally, arguments, output);
}

}  // namespace nqueens::app

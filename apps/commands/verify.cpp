#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "apps/cli/input.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/cli/values.hpp"
#include "apps/commands/commands.hpp"
#include "apps/commands/verify_solutions.hpp"
#include "apps/formats/verdicts.hpp"
#include "apps/readers/readers.hpp"
#include "core/text/strings.hpp"
#include "parallel/api/objections.hpp"
#include "parallel/api/sampled_count.hpp"

namespace nqueens::app {
namespace {

struct VerifyArguments : Arguments {
  std::vector<std::string> engines;
  std::string against, column, pattern, solutions;
  std::optional<double> sample_seconds;
  bool partial = false;
};

constexpr int kLargestQuickReference = 12;
constexpr int kLargestCounted = 18;  // even with --sample

std::vector<std::string> engines_of(const VerifyArguments& arguments) {
  std::vector<std::string> engines;
  const auto add = [&](std::string_view name) {
    if (std::ranges::find(engines, name) == engines.end()) engines.emplace_back(name);
  };
  for (const std::string& name : arguments.engines) add(engine_named(name).name);
  const auto has_gpu_code = [](const std::string& name) { return engine_named(name).can(kGpu); };
  if (arguments.options.gpu && !engines.empty() && std::ranges::none_of(engines, has_gpu_code))
    throw std::invalid_argument("the " + engines.front() + " engine has no GPU code; add colour");
  if (!engines.empty()) return engines;
  for (const Engine& engine : all_engines()) {
    // An engine that is never the fastest on the empty board is left out, since it would hold up
    // the rest.
    if (engine.fastest_from != Engine::kNever || !engine.can(kPlan)) add(engine.name);
  }
  return engines;
}

void add_file(const VerifyArguments& arguments, const std::set<int>& sizes,
              std::map<int, Row>& rows) {
  Input input(arguments.against, /*most_mebibytes=*/1024);
  const readers::Reading reading = readers::read_terms(
      input.lines,
      {arguments.options.unique, arguments.column, arguments.pattern, arguments.sizes});
  std::vector<int> lacked;
  for (const auto& [n, row] : rows) {
    if (!reading.terms.contains(n) || !reading.terms.at(n).value) lacked.push_back(n);
  }
  if (!lacked.empty())
    throw std::invalid_argument(
        fmt::format("{} has no count for n={}; name only sizes that it has, or none",
                    input.lines.name(), as_ranges(lacked)));
  for (const auto& [n, term] : reading.terms)
    rows[n] = {.file = term.value,
               .open = !term.value,
               .column = term.column,
               .impossible = term.value && !arguments.options.unique &&
                             meets_congruence(n, *term.value) == false};
  const auto checkable = [&](const auto& row) {
    const int n = row.first;
    return row.second.file &&
           (row.second.impossible || sizes.contains(n) || published(n, arguments.options.unique) ||
            (arguments.sample_seconds && arguments.sizes.empty() && n <= kMaxSize));
  };
  if (std::ranges::none_of(rows, checkable)) {
    throw std::invalid_argument("no term of " + arguments.against +
                                " can be checked: none is published or among the sizes to compute");
  }
  for (const std::string& note : reading.notes) log::notice(note);
}

/// The library refuses a wrong total, but this command is there to show it beside the others.
Count count_even_if_wrong(const Tally& tally, Row& row, const Options& options) try {
  return tally(row.n, options, {}).count.value();
} catch (const WrongTotal& refusal) {
  const Sum& sum = refusal.suspects.front();
  const bool is_about_the_row = !options.unique && sum.weighted.value() % sum.divisor == 0;
  if (!is_about_the_row) throw;
  row.impossible = !row.published;  // only the congruence can refuse an unpublished total
  return sum.weighted.value() / sum.divisor;
}

void compute(const Tally& tally, const VerifyArguments& arguments,
             const std::vector<std::string>& engines, Row& row) {
  Options options = arguments.options;
  for (const std::string& engine : engines) {
    if (arguments.engines.empty() && row.n > kLargestQuickReference &&
        !find_engine(engine)->can(kPlan))
      continue;
    options.engine = engine;
    options.gpu = arguments.options.gpu && engine_named(engine).can(kGpu);
    ProgressBar bar(arguments, fmt::format("N={} by {}", row.n, engine));
    row.computed.emplace_back(engine, count_even_if_wrong(tally, row, bar.attach(options)));
  }
}

/// Samples the count. Classes are taken as an eighth of the solutions, which is true to far more
/// digits than a sample has.
std::optional<Interval> sample(const VerifyArguments& arguments, int n, double seconds) {
  const double share = arguments.options.unique ? 0.125 : 1, slack = share < 1 ? 1.0001 : 1;
  ProgressBar bar(arguments, fmt::format("sampling N={}", n));
  const auto interval = sample_count(n, seconds, bar.attach(arguments.options)).plausible();
  if (interval)
    return Interval{share * interval->value, share * interval->low, share * interval->high * slack};
  log::warn(fmt::format("N={} gave too few samples to judge by; give --sample more time", n));
  return std::nullopt;
}

void report_on_file(const std::map<int, Row>& rows) {
  std::set<std::string> columns;
  std::vector<int> unchecked;
  int checked = 0, sampled = 0;
  for (const auto& [n, row] : rows) {
    if (!row.file) continue;
    columns.insert(row.column);
    if (row.published || !row.computed.empty() || row.impossible) {
      ++checked;
    } else if (row.sampled) {
      ++sampled;
    } else {
      unchecked.push_back(n);
    }
  }
  if (!unchecked.empty())
    log::warn(fmt::format("nothing was there to check n={} against; --sample can judge up to n={}",
                          as_ranges(unchecked), kMaxSize));
  log::notice(fmt::format("checked {} term(s){}, from {}", checked,
                          sampled == 0 ? "" : fmt::format(" and sampled {}", sampled),
                          fmt::join(columns, " and ")));
}

ExitCode verify_terms(const Tally& tally, const VerifyArguments& arguments, Output& output) {
  const std::vector<int> listed = arguments.sizes.empty() ? parse_sizes("0..16") : arguments.sizes;
  const std::set<int> sizes(listed.begin(), listed.end());
  const std::vector<std::string> engines = engines_of(arguments);
  const bool has_file = !arguments.against.empty();
  // A file decides the rows unless sizes are named.
  std::map<int, Row> rows;
  if (!has_file || !arguments.sizes.empty()) {
    for (const int n : sizes) rows[n] = {};
  }
  if (has_file) add_file(arguments, sizes, rows);
  ExitCode code = kDone;
  for (auto& [n, row] : rows) {
    row.n = n;
    row.published = published_term(n, arguments.options.unique);
  }
  VerdictPrinter printer(arguments, has_file, engines, rows, *sizes.rbegin(), output);

  for (auto& [n, row] : rows) {
    const bool claimed = arguments.sizes.empty() && row.file && !row.published && n <= kMaxSize;
    const bool sampled =
        arguments.sample_seconds && n > kLargestCounted && (sizes.contains(n) || claimed);
    if (sampled) row.sampled = sample(arguments, n, *arguments.sample_seconds);
    if (sampled && !row.sampled && code == kDone) code = kUnfinished;
    if (!sampled && sizes.contains(n)) compute(tally, arguments, engines, row);
    printer.print(row);
    const auto fault = row.fault();
    if (!fault) continue;
    log::error(*fault);
    code = kCheckFailed;
  }
  if (has_file) report_on_file(rows);
  if (has_file && arguments.column.empty() && arguments.pattern.empty() && code == kCheckFailed)
    log::notice("if the counts are in another column, name it with --column");
  return code;
}

ExitCode run_verify(const Tally& tally, const VerifyArguments& arguments, Output& output) {
  const bool has_column = !arguments.column.empty(), has_pattern = !arguments.pattern.empty();
  if (arguments.against.empty() ? has_column || has_pattern : has_column && has_pattern)
    throw std::invalid_argument("give one of --column and --pattern, with --against FILE");
  if (arguments.solutions.empty()) {
    if (arguments.partial || !arguments.board.empty() || arguments.has_board())
      throw std::invalid_argument("--partial and boards need --solutions FILE");
    return verify_terms(tally, arguments, output);
  }
  if (!arguments.against.empty() || arguments.sample_seconds || !arguments.engines.empty() ||
      arguments.sizes.size() > 1)
    throw std::invalid_argument(
        "--solutions takes one size, and no --against, --sample or --engine");
  return verify_solutions(arguments, arguments.solutions, arguments.partial, output);
}

}  // namespace

void add_verify(CommandLine& line, const Tally& count) {
  auto& to = line.add<VerifyArguments>(
      "verify", "Check the engines, or a file, against the OEIS",
      "nqueens verify\nnqueens verify 0..18 --unique\nnqueens verify --against b000170.txt\n"
      "./my-solver 8 | nqueens verify --solutions -",
      std::bind_front(run_verify, count));
  const auto take_engines = [&](Text text) {
    for (const std::string_view name : split(text, ',')) to.engines.emplace_back(name);
  };
  line.sizes()
      .repeatable("--engine", "NAME,...",
                  fmt::format("{}\nDefault: those that are quick",
                              fmt::join(engine_names(kAnything), ", ")),
                  take_engines)
      .text("--against", "FILE", "Check the counts in FILE, or in standard input for -", to.against)
      .text("--column", "NAME", "They are in this column: a header, or a number from 1", to.column)
      .text("--pattern", "TEXT", "They are where this matches, as in 'N={n}: {count}'", to.pattern)
      .text("--solutions", "FILE", "Check the solutions in FILE, or in standard input for -",
            to.solutions)
      .flag("--partial", "The list may lack some solutions", to.partial)
      .time("--sample", "Judge each size from 19 up by a sample, as in 2m", to.sample_seconds);
  line.format("plain, json").unique().board().gpu();
}

}  // namespace nqueens::app

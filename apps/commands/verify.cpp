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

Row empty_row(int n, const Options& options) {
  return {.n = n, .unique = options.unique, .published = published_term(n, options.unique)};
}

Claim claim_of(const readers::Term& term) {
  using Form = readers::Term::Form;
  return {.value = term.form == Form::kWhole ? std::optional(term.value) : std::nullopt,
          .written = term.written,
          .fault = term.fault,
          .is_unclear = term.form == Form::kUnclear,
          .line = term.line,
          .column = term.column};
}

/// What a file gives to check.
struct Claims {
  std::vector<Row> rows;              ///< one for each different term, in the order of their sizes
  std::vector<std::string> sizeless;  ///< the faults of the rows whose size cannot be read
  std::vector<std::string> notes;
};

Claims read_claims(const VerifyArguments& arguments) {
  Input input(arguments.against, /*most_mebibytes=*/1024);
  const readers::Reading reading = readers::read_terms(
      input.lines,
      {arguments.options.unique, arguments.column, arguments.pattern, arguments.sizes});
  Claims claims{.rows{}, .sizeless{}, .notes = reading.notes};
  std::set<int> lacked(arguments.sizes.begin(), arguments.sizes.end());
  std::map<int, Count> first_values;
  for (const readers::Term& term : reading.terms) {
    if (!term.n) {
      claims.sizeless.push_back(fmt::format("line {}: {}", term.line, term.fault));
      continue;
    }
    Row& row = claims.rows.emplace_back(empty_row(*term.n, arguments.options));
    row.file = claim_of(term);
    if (term.form != readers::Term::Form::kOpen) lacked.erase(row.n);
    if (term.form != readers::Term::Form::kWhole) continue;
    const auto [first, is_new] = first_values.emplace(row.n, term.value);
    if (!is_new) row.earlier = first->second;
  }
  if (lacked.empty()) return claims;
  throw std::invalid_argument(
      fmt::format("{} has no count for n={}; name only sizes that it has, or none",
                  input.lines.name(), as_ranges({lacked.begin(), lacked.end()})));
}

/// Whether the row's size is judged by a sample, and not counted.
bool is_sampled(const Row& row, const std::set<int>& sizes, const VerifyArguments& arguments) {
  if (!arguments.sample_seconds || row.n <= kLargestCounted || row.n > kMaxSize) return false;
  const bool is_new_claim =
      arguments.sizes.empty() && row.file && row.file->value && !row.published;
  return sizes.contains(row.n) || is_new_claim;
}

/// A file in which nothing can be checked must not pass.
void require_a_check(const Claims& claims, const std::set<int>& sizes,
                     const VerifyArguments& arguments) {
  const auto can_be_checked = [&](const Row& row) {
    if (row.verdict() == Verdict::kOpen) return false;
    return row.verdict() != Verdict::kUnchecked || sizes.contains(row.n) ||
           is_sampled(row, sizes, arguments);
  };
  if (!claims.sizeless.empty() || std::ranges::any_of(claims.rows, can_be_checked)) return;
  throw std::invalid_argument("no term of " + arguments.against +
                              " can be checked: none is published or among the sizes to compute");
}

/// The library refuses a wrong total, but this command is there to show it beside the others.
Count count_even_if_wrong(const Tally& tally, int n, const Options& options) try {
  return tally(n, options, {}).count.value();
} catch (const WrongTotal& refusal) {
  const Sum& sum = refusal.suspects.front();
  const bool is_about_the_row = !options.unique && sum.weighted.value() % sum.divisor == 0;
  if (!is_about_the_row) throw;
  return sum.weighted.value() / sum.divisor;
}

void compute(const Tally& tally, const VerifyArguments& arguments,
             const std::vector<std::string>& engines, Row& row) {
  Options options = arguments.options;
  for (const std::string& engine : engines) {
    const bool is_too_slow = row.n > kLargestQuickReference && !engine_named(engine).can(kPlan);
    if (is_too_slow && arguments.engines.empty()) continue;
    options.engine = engine;
    options.gpu = arguments.options.gpu && engine_named(engine).can(kGpu);
    ProgressBar bar(arguments, fmt::format("N={} by {}", row.n, engine));
    row.computed.emplace_back(engine, count_even_if_wrong(tally, row.n, bar.attach(options)));
  }
}

/// Samples the count. Classes are taken as an eighth of the solutions, which is true to far more
/// digits than a sample has.
std::optional<Interval> sample(const VerifyArguments& arguments, int n, double seconds) {
  const double share = arguments.options.unique ? 0.125 : 1;
  const double slack = share < 1 ? 1.0001 : 1;
  ProgressBar bar(arguments, fmt::format("sampling N={}", n));
  const auto interval = sample_count(n, seconds, bar.attach(arguments.options)).plausible();
  if (interval)
    return Interval{share * interval->value, share * interval->low, share * interval->high * slack};
  log::warn(fmt::format("N={} gave too few samples to judge by; give --sample more time", n));
  return std::nullopt;
}

void summarise_file(const Claims& claims) {
  for (const std::string& note : claims.notes) log::notice(note);
  std::set<std::string> columns;
  std::vector<int> unchecked;
  int checked = 0;
  int sampled = 0;
  for (const Row& row : claims.rows) {
    const Verdict verdict = row.verdict();
    columns.insert(row.file.value().column);
    if (verdict == Verdict::kOpen || verdict == Verdict::kUnreadable) continue;
    if (verdict == Verdict::kUnchecked) {
      unchecked.push_back(row.n);
    } else if (row.sampled && !row.published) {
      ++sampled;
    } else {
      ++checked;
    }
  }
  if (!unchecked.empty()) {
    log::warn(fmt::format("nothing was there to check n={} against; --sample can judge up to n={}",
                          as_ranges(unchecked), kMaxSize));
  }
  if (columns.empty()) return;
  log::notice(fmt::format("checked {} term(s){}, from {}", checked,
                          sampled == 0 ? "" : fmt::format(" and sampled {}", sampled),
                          fmt::join(columns, " and ")));
}

/// A wrong row outweighs an unreadable one, and that outweighs a sample that was too short.
ExitCode worse_of(ExitCode one, ExitCode other) {
  for (const ExitCode code : {kCheckFailed, kBadInput, kUnfinished}) {
    if (one == code || other == code) return code;
  }
  return kDone;
}

ExitCode verify_terms(const Tally& tally, const VerifyArguments& arguments, Output& output) {
  const std::vector<int> listed = arguments.sizes.empty() ? parse_sizes("0..16") : arguments.sizes;
  const std::set<int> sizes(listed.begin(), listed.end());
  const std::vector<std::string> engines = engines_of(arguments);
  const bool has_file = !arguments.against.empty();
  Claims claims;
  if (has_file) {
    claims = read_claims(arguments);
    require_a_check(claims, sizes, arguments);
  } else {
    for (const int n : sizes) claims.rows.push_back(empty_row(n, arguments.options));
  }

  VerdictPrinter printer(arguments, has_file, engines, claims.rows, *sizes.rbegin(), output);
  ExitCode code = claims.sizeless.empty() ? kDone : kBadInput;
  const Row* previous = nullptr;
  for (Row& row : claims.rows) {
    if (previous != nullptr && previous->n == row.n) {
      row.computed = previous->computed;
      row.sampled = previous->sampled;
    } else if (is_sampled(row, sizes, arguments)) {
      row.sampled = sample(arguments, row.n, arguments.sample_seconds.value());
      if (!row.sampled) code = worse_of(code, kUnfinished);
    } else if (sizes.contains(row.n)) {
      compute(tally, arguments, engines, row);
    }
    previous = &row;
    printer.print(row);
    if (const auto fault = row.fault()) {
      log::error(*fault);
      code = worse_of(code, row.verdict() == Verdict::kUnreadable ? kBadInput : kCheckFailed);
    }
  }
  for (const std::string& fault : claims.sizeless) log::error(fault);
  if (has_file) summarise_file(claims);
  return code;
}

ExitCode run_verify(const Tally& tally, const VerifyArguments& arguments, Output& output) {
  const bool has_column = !arguments.column.empty();
  const bool has_pattern = !arguments.pattern.empty();
  const bool has_file = !arguments.against.empty();
  if ((has_column && has_pattern) || ((has_column || has_pattern) && !has_file))
    throw std::invalid_argument("give one of --column and --pattern, with --against FILE");
  if (arguments.solutions.empty()) {
    if (arguments.partial || !arguments.board.empty() || arguments.has_board())
      throw std::invalid_argument("--partial and boards need --solutions FILE");
    return verify_terms(tally, arguments, output);
  }
  const bool asks_for_terms = has_file || arguments.sample_seconds || !arguments.engines.empty();
  if (asks_for_terms || arguments.sizes.size() > 1)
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

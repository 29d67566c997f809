#include <fmt/format.h>

#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/advice.hpp"
#include "apps/formats/counts.hpp"
#include "apps/formats/record.hpp"
#include "apps/formats/report.hpp"
#include "core/text/strings.hpp"
#include "parallel/api/checkpoints.hpp"
#include "parallel/api/objections.hpp"

namespace nqueens::app {
namespace {

struct MergeArguments : Arguments {
  std::optional<double> sample_seconds;
};

std::optional<SampledCount> sample_if_asked(const MergeArguments& arguments,
                                            const Problem& problem) {
  if (!arguments.sample_seconds) return std::nullopt;
  ProgressBar bar(arguments, "sampling");
  return sample_count(problem, *arguments.sample_seconds, bar.attach(arguments.options));
}

/// Prints a page for each count. Returns whether each total has passed the checks that only a
/// report makes.
bool print_pages(const Checkpoints& checkpoints, const std::string& sha256,
                 const MergeArguments& arguments, Output& output) {
  bool has_passed = true;
  std::string separator;
  for (const Dossier& dossier : checkpoints.dossiers()) {
    const std::optional<SampledCount> sampled = sample_if_asked(arguments, dossier.problem);
    output.print(std::exchange(separator, "\n") + report_page(dossier, sha256, sampled));
    std::string fault = dossier.objection;
    if (sampled && dossier.total && contradicts(*sampled, *dossier.total))
      fault = "the total of " + name_of(dossier.problem) + " is outside the interval of the sample";
    if (!fault.empty() && !sha256.empty()) log::error(fault);
    has_passed = has_passed && fault.empty();
  }
  return has_passed;
}

/// A report is printed even if a total is refused, so that it shows what disagrees.
std::vector<Report> judge(const Checkpoints& checkpoints, const MergeArguments& arguments,
                          Output& output) try {
  return checkpoints.judge();
} catch (const WrongTotal&) {
  if (arguments.format == "report") print_pages(checkpoints, /*sha256=*/"", arguments, output);
  throw;
}

void print_totals(const std::vector<Report>& reports, const MergeArguments& arguments,
                  Output& output) {
  const bool is_bfile = arguments.format == "bfile";
  std::vector<int> sizes;
  for (const Report& report : reports) {
    if (is_bfile && !report.board.empty())
      throw std::invalid_argument("a b-file holds whole totals, but the checkpoint has a board");
    sizes.push_back(report.n);
  }
  CountPrinter::check(arguments, sizes);
  CountPrinter printer(arguments, sizes.size() > 1, output);
  for (const Report& report : reports) {
    if (report.count) printer.print(report);
    if (!report.count && is_bfile) return;  // a b-file may have no gap
  }
}

/// Says what each count without a total lacks, and returns whether there is any. Pieces of
/// different plans do not add up, so each plan gets a line.
bool log_unfinished(const Checkpoints& checkpoints, const std::vector<Report>& reports) {
  bool found = false;
  for (const Report& report : reports) {
    if (report.count) continue;
    found = true;
    for (const Unfinished& plan : checkpoints.unfinished(problem_of(report)))
      log::error(advice_on(plan));
  }
  return found;
}

ExitCode run_merge(const MergeArguments& arguments, Output& output) {
  const bool is_report = arguments.format == "report";
  const bool is_record = arguments.format == "pieces";
  if ((is_report || is_record) && arguments.options.unique)
    throw std::invalid_argument("pieces add up to all solutions; leave out --unique");
  if (arguments.sample_seconds && !is_report)
    throw std::invalid_argument("--sample needs --format report");

  ProgressBar bar(arguments, "merge");
  const Checkpoints checkpoints(arguments.paths, bar.attach(arguments.options),
                                arguments.only_problem());
  const std::vector<Report> reports = judge(checkpoints, arguments, output);
  if (is_record) {
    write_record(checkpoints, [&](std::string_view text) { output.write(text); });
  } else if (!is_report) {
    print_totals(reports, arguments, output);
  } else if (!print_pages(checkpoints, sha256_of_record(checkpoints), arguments, output)) {
    return kCheckFailed;
  }

  const bool lacks_pieces = log_unfinished(checkpoints, reports);
  const bool is_bare_number = reports.size() == 1 && arguments.format == "plain";
  for (const std::string& caution : cautions_on(reports, is_bare_number)) log::notice(caution);
  if (lacks_pieces) return kUnfinished;
  for (const std::string& record : checkpoints.void_records())
    log::notice(record + " is not used for the pieces that were discarded, since it may be older");
  const bool lacks_prefixes =
      is_report && arguments.sizes.empty() && !checkpoints.has_all_prefixes();
  return lacks_prefixes ? kUnfinished : kDone;
}

}  // namespace

void add_merge(CommandLine& line) {
  auto& to = line.add<MergeArguments>(
      "merge", "Add up checkpoints", "nqueens merge q23\nnqueens merge site-a site-b --format json",
      run_merge);
  line.paths().format("plain, bfile, csv, json, pieces, report").unique();
  line.time("--sample", "Add a sampled estimate to the report, as in 2m", to.sample_seconds)
      .only_size();
}

}  // namespace nqueens::app

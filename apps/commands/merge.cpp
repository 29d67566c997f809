#include <fmt/format.h>

#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/advice.hpp"
#include "apps/formats/counts.hpp"
#include "apps/formats/record.hpp"
#include "apps/formats/report.hpp"
#include "core/text/strings.hpp"
#include "parallel/evidence/summary.hpp"

namespace nqueens::app {
namespace {

struct MergeArguments : Arguments {
  std::optional<double> sample_seconds;
};

/// Pieces of different plans do not add up, so each plan that has saved work gets a line.
void log_missing(const checkpoint::Evidence& evidence, const Report& report) {
  const Problem problem = Problem::from_text(report.board, report.n).value();
  for (const checkpoint::Account* account : evidence.accounts_of(problem)) {
    if (account->done() > 0 || account == furthest_account(evidence, problem))
      log::error(advice_on(evidence, *account));
  }
}

/// Returns whether a sample contradicts a total.
bool print_pages(const checkpoint::Evidence& evidence, const MergeArguments& arguments,
                 Output& output) {
  bool contradicted = false, first = true;
  const std::string sha256 = sha256_of_record(evidence);
  for (const Subject& subject : subjects_of(evidence)) {
    std::optional<SampledCount> sampled;
    if (arguments.sample_seconds)
      sampled =
          sample_count(subject.problem, {*arguments.sample_seconds},
                       Resources(ProgressBar(arguments, "sampling").attach(arguments.options)));
    output.print((std::exchange(first, false) ? "" : "\n") +
                 report_page(evidence, subject, sha256, sampled, Resources(arguments.options)));
    if (!sampled || !subject.total || !contradicts(*sampled, *subject.total)) continue;
    log::error("the total of " + name_of(subject.problem) +
               " is outside the interval of the sample");
    contradicted = true;
  }
  return contradicted;
}

ExitCode run_merge(const MergeArguments& arguments, Output& output) {
  const bool page = arguments.format == "report", record = arguments.format == "pieces";
  if ((page || record) && arguments.options.unique)
    throw std::invalid_argument("pieces add up to all solutions; leave out --unique");
  if (arguments.sample_seconds && !page)
    throw std::invalid_argument("--sample needs --format report");
  ProgressBar bar(arguments, "merge");
  const Options options = bar.attach(arguments.options);
  const checkpoint::Reader reader =
      checkpoint::read_existing(arguments.paths, Resources(options), arguments.only_problem());
  const checkpoint::Evidence& evidence = reader.evidence();
  const std::vector<Report> reports = checkpoint::reports_of(evidence, options);
  if (record) write_record(evidence, [&](std::string_view text) { output.write(text); });
  if (page && print_pages(evidence, arguments, output)) return kCheckFailed;
  std::vector<int> sizes;
  sizes.reserve(reports.size());
  for (const Report& report : reports) {
    if (!report.board.empty() && arguments.format == "bfile") {
      throw std::invalid_argument("a b-file holds whole totals, but the checkpoint has a board");
    }
    sizes.push_back(report.n);
  }
  CountPrinter::check(arguments, sizes);
  CountPrinter printer(arguments, sizes.size() > 1, output);
  const auto lacks_some = [](const checkpoint::PrefixRow& row) { return !row.sum; };
  ExitCode code =
      page && arguments.sizes.empty() && std::ranges::any_of(prefix_rows(evidence), lacks_some)
          ? kUnfinished
          : kDone;
  for (const Report& report : reports) {
    if (!report.count) {
      log_missing(evidence, report);
      code = kUnfinished;
    } else if (!record && !page &&
               (code == kDone || arguments.format != "bfile")) {  // a b-file ends at the first gap
      printer.print(report);
    }
  }
  for (const std::string& caution :
       cautions_on(reports, reports.size() == 1 && arguments.format == "plain"))
    log::notice(caution);
  return code;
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

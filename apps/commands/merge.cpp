#include <fmt/format.h>

#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/advice.hpp"
#include "apps/formats/counts.hpp"
#include "apps/formats/report.hpp"
#include "parallel/text/strings.hpp"
#include "parallel/evidence/summary.hpp"

namespace nqueens::app {
namespace {

/// Pieces of different plans do not add up, so each plan that has saved work gets a line.
void log_missing(const checkpoint::Ledger& ledger, const Report& report) {
  const Problem problem = Problem::from_text(report.board, report.n).value();
  for (const checkpoint::Account* account : ledger.accounts_of(problem)) {
    if (account->done() > 0 || account == furthest_account(ledger, problem))
      log::error(advice_on(ledger, *account));
  }
}

/// The pieces of every finished count. A board, if there is any, is in a further column.
void print_pieces(const checkpoint::Ledger& ledger, Output& output) {
  const auto& accounts = ledger.accounts();
  const bool boards = std::ranges::any_of(accounts, [](const auto& entry) {
    return entry.second.complete() && !entry.second.id.problem.is_whole();
  });
  output.write(boards ? "n,plan,plan_version,divisor,piece,value,squares\n"
                      : "n,plan,plan_version,divisor,piece,value\n");
  for (const auto& [key, account] : accounts) {
    if (!account.complete()) continue;
    const SchemeId& id = account.id;
    const std::string last = boards ? "," + id.problem.text() : "";
    for (const auto& [piece, entry] : account.entries) {
      output.write(fmt::format("{},{},{},{},{},{}{}\n", id.problem.size(), id.plan, id.plan_version,
                               id.divisor, piece, to_string(entry.value), last));
    }
  }
}

/// Returns whether a sample contradicts a total.
bool print_pages(const checkpoint::Ledger& ledger, const Arguments& arguments, Output& output) {
  bool contradicted = false, first = true;
  for (const auto& [key, account] : ledger.accounts()) {
    if (&account != furthest_account(ledger, key.first)) continue;
    std::optional<SampledCount> sampled;
    if (arguments.sample_seconds)
      sampled =
          sample_count(key.first, {*arguments.sample_seconds},
                       Resources(ProgressBar(arguments, "sampling").attach(arguments.options)));
    output.print((std::exchange(first, false) ? "" : "\n") + report_page(ledger, account, sampled));
    const Report report = summarise(ledger, account);
    if (!sampled || !report.count || !contradicts(*sampled, *report.count)) continue;
    log::error("the total of " + name_of(report) + " is outside the interval of the sample");
    contradicted = true;
  }
  return contradicted;
}

}  // namespace

ExitCode run_merge(const Arguments& arguments, Output& output) {
  const bool page = arguments.format == "report", record = arguments.format == "pieces";
  if ((page || record) && arguments.options.unique)
    throw std::invalid_argument("pieces add up to all solutions; leave out --unique");
  if (arguments.sample_seconds && !page)
    throw std::invalid_argument("--sample needs --format report");
  ProgressBar bar(arguments, "merge");
  const Options options = bar.attach(arguments.options);
  const checkpoint::Ledger ledger = checkpoint::read_existing(arguments.paths, Resources(options));
  const std::vector<Report> reports = checkpoint::reports_of(ledger, options);
  if (record) print_pieces(ledger, output);
  if (page && print_pages(ledger, arguments, output)) return kCheckFailed;
  std::vector<int> sizes;
  sizes.reserve(reports.size());
  for (const Report& report : reports) {
    if (!report.board.empty() && arguments.format == "bfile") {
      throw std::invalid_argument("a b-file holds whole totals, but the checkpoint has a board");
    }
    sizes.push_back(report.n);
  }
  CountPrinter printer(arguments, sizes, sizes.size() > 1, output);
  ExitCode code = kDone;
  for (const Report& report : reports) {
    if (!report.count) {
      log_missing(ledger, report);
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

}  // namespace nqueens::app

#include <fmt/format.h>

#include "apps/cli/log.hpp"
#include "apps/cli/progress_bar.hpp"
#include "apps/commands/commands.hpp"
#include "apps/formats/advice.hpp"
#include "apps/formats/counts.hpp"
#include "apps/text/strings.hpp"
#include "parallel/checkpoint/summary.hpp"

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

}  // namespace

ExitCode run_merge(const Arguments& arguments, Output& output) {
  const bool record = arguments.format == "pieces";
  if (record && arguments.options.unique)
    throw std::invalid_argument("pieces add up to all solutions; leave out --unique");
  ProgressBar bar(arguments, "merge");
  const Options options = bar.attach(arguments.options);
  const checkpoint::Ledger ledger = checkpoint::read_existing(arguments.paths, Resources(options));
  const std::vector<Report> reports = checkpoint::reports_of(ledger, options);
  if (record) print_pieces(ledger, output);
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
    } else if (!record &&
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

#include "apps/formats/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/formats/counts.hpp"
#include "apps/text/strings.hpp"
#include "parallel/checkpoint/summary.hpp"

namespace nqueens::app {
namespace {

std::string count_command(const Report& report) {
  const auto prefix = prefix_of(report);
  if (!prefix) return fmt::format("echo '{}' | tr / '\\n' | nqueens count --board -", report.board);
  return fmt::format("nqueens count {}{}{}", report.n, prefix->empty() ? "" : " --prefix ",
                     fmt::join(*prefix, ","));
}

}  // namespace

std::string advice_on(const checkpoint::Ledger& ledger, const checkpoint::Account& account) {
  const Report report = summarise(ledger, account);
  const std::string plan = ledger.plan_name(account);
  std::string text = fmt::format("{} is unfinished: {} of {} {} pieces are done ({}%)",
                                 name_of(report), report.pieces_done, report.pieces, plan,
                                 100 * report.pieces_done / report.pieces);
  if (report.shards != 0)
    text += fmt::format("; short shards of {}: --array={}", report.shards,
                        as_ranges(report.short_shards));
  return text + fmt::format("; to finish it, run: {} --engine {} --checkpoint {}",
                            count_command(report), plan, shell_word(account.runs.folder));
}

}  // namespace nqueens::app

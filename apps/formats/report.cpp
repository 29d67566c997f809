#include "apps/formats/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "apps/cli/text.hpp"
#include "apps/formats/advice.hpp"
#include "apps/formats/provenance.hpp"
#include "core/board/published.hpp"
#include "parallel/evidence/summary.hpp"
#include "parallel/run/classes.hpp"

namespace nqueens::app {
namespace {

using checkpoint::Account;
using checkpoint::Evidence;

std::string row_of_table(std::string_view name, std::string_view text) {
  return fmt::format("| {} | {} |\n", name, text);
}

std::string the_plan(const Subject& subject) {
  std::set<std::string> plans;
  for (const Account* account : subject.accounts)
    plans.insert("`" + account->engine->versioned_name() + "`");
  if (subject.row)
    return row_of_table("Plan", fmt::format("By the first {} row(s), and then {}",
                                            subject.row->rows, fmt::join(plans, " or ")));
  const Account& account = *subject.accounts.front();
  const bool all_state_it = std::ranges::none_of(account.sources, [](const auto& one) {
    const checkpoint::Source& source = one.second;
    return source.is_work() && source.receipts > 0 &&
           (source.header.started.empty() || source.header.scheme.fingerprint.empty());
  });
  return row_of_table("Plan", fmt::format("`{}`, in {} pieces, with the divisor {}",
                                          account.engine->versioned_name(), account.id.pieces,
                                          account.id.divisor)) +
         row_of_table("Fingerprint",
                      as_code(account.id.fingerprint) +
                          (all_state_it ? "" : ", by this build; not all the files state one"));
}

std::string the_count(const Subject& subject, const std::string& sha256) {
  const int n = subject.problem.size();
  const std::string board = subject.problem.text();
  return fmt::format("# {}\n\n| | |\n| --- | --- |\n", board.empty()
                                                           ? fmt::format("Q({})", n)
                                                           : fmt::format("A board of size {}", n)) +
         row_of_table(
             "Problem",
             fmt::format("The ways to place {} queens on {}, with no two attacking each other", n,
                         board.empty()
                             ? fmt::format("the {0} x {0} board (OEIS A000170)", n)
                             : "the dots of the board below (" + name_of(subject.problem) + ")")) +
         row_of_table("Total", subject.total ? "**" + to_string(*subject.total) + "**"
                                             : "unknown: the count is unfinished") +
         the_plan(subject) + the_runs(subject.accounts) +
         row_of_table("SHA-256 of the record", subject.total ? as_code(sha256) : "none yet") +
         (board.empty() ? ""
                        : fmt::format("\n```text\n{}\n```\n", fmt::join(split(board, '/'), "\n")));
}

std::string the_row(const checkpoint::PrefixRow& row) {
  std::string text = "\n| prefix | count |\n| --- | --- |\n";
  for (const auto& [columns, account, count] : row.cells)
    text += row_of_table(fmt::format("{}", fmt::join(columns, " ")),
                         count ? to_string(*count) : "unfinished");
  return text + row_of_table("Sum", row.sum ? "**" + to_string(*row.sum) + "**" : "unknown");
}

std::string the_standing(const Evidence& evidence, const Subject& subject) {
  if (!subject.total) return "The count is unfinished.\n";
  const auto is_twice = [&](const Account* account) {
    return is_computed_twice(evidence, *furthest_account(evidence, account->id.problem));
  };
  if (!std::ranges::all_of(subject.accounts, is_twice))
    return "As far as these files show, the total has been **computed once**.\n";
  if (subject.row) return "Each prefix has been **computed twice**.\n";
  return other_plans(evidence, *subject.accounts.front()).empty()
             ? "The total has been **computed twice**, piece by piece, under one plan.\n"
             : "The total has been **computed twice**, by plans that cut the work differently.\n";
}

std::string the_failed_gpus(const Evidence& evidence) {
  std::string text;
  for (const checkpoint::Discard& failure : evidence.failed_self_tests()) {
    const checkpoint::Site& card = failure.failed_gpu;
    text += fmt::format(
        "\nThe GPU {} ({}, on the host {}) failed a self-test. None of its work until then "
        "counts.\n",
        as_code(card.gpu_id), as_code(card.gpu), as_code(card.host));
  }
  return text;
}

std::string sample_result(const std::optional<SampledCount>& sampled, std::optional<Count> total) {
  if (!sampled) return std::string(kNotDone);
  const auto interval = sampled->plausible();
  if (!interval) return "no verdict: too few of the samples found a solution";
  const char* const verdict = !total                          ? "no total to judge"
                              : contradicts(*sampled, *total) ? "**FAILED**"
                                                              : "passed";
  return fmt::format("{}: {:.6g}, and from {:.6g} to {:.6g} at 99.9%", verdict, interval->value,
                     interval->low, interval->high);
}

std::string the_checks(const Evidence& evidence, const Subject& subject,
                       const std::optional<SampledCount>& sampled, const Resources& resources) {
  const Problem& problem = subject.problem;
  const Account& first = *subject.accounts.front();
  const auto term =
      subject.total && problem.is_whole() ? published_term(problem.size()) : std::nullopt;
  const int modulus =
      subject.total ? check_symmetry(problem, *subject.total, resources, /*thorough=*/true) : 1;
  std::vector<std::string> others;
  for (const Account* other :
       subject.row ? std::vector<const Account*>() : other_plans(evidence, first))
    others.push_back("`" + other->engine->versioned_name() + "`");
  std::size_t repeated = 0, audited = 0;
  std::set<const Account*> seen;  // versions that are one plan share their pieces
  for (const Account* account : subject.accounts) {
    if (!seen.insert(std::ranges::min(account->kin)).second) continue;
    const Account::Confirmed confirmed = account->confirmed();
    repeated += confirmed.repeated, audited += confirmed.audited;
  }
  const auto check = [](std::string_view name, bool done, const std::string& text) {
    return row_of_table(name, done ? "passed: " + text : std::string(kNotDone));
  };
  const std::string extent =
      subject.row ? fmt::format("{} of {} prefixes", subject.row->finished, subject.row->prefixes)
                  : fmt::format("{} of {} pieces", first.done(), first.id.pieces);
  return "| check | result |\n| --- | --- |\n" +
         row_of_table(
             "Completeness",
             fmt::format("{}: {} are recorded", subject.total ? "passed" : "**FAILED**", extent)) +
         check("Congruence", modulus > 1,
               problem.is_whole()
                   ? "the total, A032522 and twice A033148 add up to a multiple of 8"
                   : fmt::format("the total, and the solutions that each of the board's rotations "
                                 "leaves unchanged, add up to a multiple of {}",
                                 modulus)) +
         row_of_table("Sampled estimate", sample_result(sampled, subject.total)) +
         check("Published term", term.has_value(),
               term ? std::string(term->source) + " has the same total" : "") +
         check("Another plan", !others.empty(),
               fmt::format("{} gives the same total", fmt::join(others, " and "))) +
         check("Pieces repeated", repeated > 0,
               fmt::format("{} were recorded alike by two runs", repeated)) +
         check("Pieces audited", audited > 0,
               fmt::format("{} were recomputed by an independent method, and agree", audited));
}

std::string the_commands(const Subject& subject) {
  const Account& first = *subject.accounts.front();
  const std::string one =
      count_command({.n = subject.problem.size(), .board = first.id.problem.text()}) +
      " --engine " + first.engine->versioned_name();
  const std::string all =
      subject.row
          ? fmt::format(
                "{} --by-prefix {}",
                count_command({.n = subject.problem.size(), .board = subject.problem.text()}),
                subject.row->rows)
          : one;
  return fmt::format(
      "The record, `record.csv`, has the value of every piece. `nqueens merge --format pieces` "
      "prints it.\n\n"
      "```sh\n"
      "# Completeness, the total, the congruence and the sampled estimate\n"
      "nqueens merge record.csv --format report --sample 1m\n"
      "# Random pieces, by an independent method\n"
      "nqueens audit record.csv --sample 4\n"
      "# Any one piece, by the method of the count\n"
      "{} --piece {}\n"
      "# The whole count\n"
      "{} --checkpoint again\n"
      "```",
      one, first.id.pieces / 2, all);
}

}  // namespace

bool contradicts(const SampledCount& sampled, Count count) {
  const auto interval = sampled.plausible();
  return interval && (to_double(count) < interval->low || to_double(count) > interval->high);
}

std::vector<Subject> subjects_of(const Evidence& evidence) {
  std::vector<Subject> subjects;
  std::set<Problem> covered;
  const auto cover = [&](const Account& furthest) {
    if (!covered.insert(furthest.id.problem).second) return;
    subjects.back().accounts.push_back(&furthest);
    for (const Account* account : evidence.accounts_of(furthest.id.problem)) {
      if (account != &furthest) subjects.back().accounts.push_back(account);
    }
  };
  for (const checkpoint::PrefixRow& row : prefix_rows(evidence)) {
    subjects.push_back({row.whole, row.sum, {}, row});
    for (const checkpoint::PrefixRow::Cell& cell : row.cells) {
      if (cell.account != nullptr) cover(*cell.account);
    }
  }
  for (const Account* account : furthest_accounts(evidence)) {
    subjects.push_back({account->id.problem, summarise(evidence, *account).count, {}});
    cover(*account);
  }
  std::erase_if(subjects, [](const Subject& subject) { return subject.accounts.empty(); });
  return subjects;
}

std::string report_page(const Evidence& evidence, const Subject& subject, const std::string& sha256,
                        const std::optional<SampledCount>& sampled, const Resources& resources) {
  const bool has_plans = !subject.row && subject.accounts.size() > 1;
  return fmt::format(
      "{}{}\n{}{}\n## Checks\n\n{}\n{}{}{}\n## Repeating them\n\n{}", the_count(subject, sha256),
      subject.row ? the_row(*subject.row) : "", the_standing(evidence, subject),
      the_failed_gpus(evidence) + the_discards(subject.accounts),
      the_checks(evidence, subject, sampled, resources),
      has_plans ? the_plans(subject.accounts) + "\n" : "", the_hosts(subject.accounts),
      the_audits(subject.accounts), the_commands(subject));
}

}  // namespace nqueens::app

#include "apps/formats/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "apps/formats/advice.hpp"
#include "apps/formats/text.hpp"
#include "core/board/published.hpp"
#include "parallel/checkpoint/format.hpp"
#include "parallel/evidence/summary.hpp"

namespace nqueens::app {
namespace {

using checkpoint::Account;
using checkpoint::Source;

constexpr std::string_view kNotDone = "not done", kUnknown = "not recorded";

/// Quotes a user's text for a cell of a Markdown table, so that it cannot be taken for markup.
std::string as_code(std::string_view raw) {
  if (raw.empty()) return std::string(kUnknown);
  std::string text = printable(raw.substr(0, 200));
  std::ranges::replace_if(
      text, [](char c) { return c == '`' || c == '|'; }, '?');
  return "`" + text + "`";
}

std::string row_of_table(std::string_view name, std::string_view text) {
  return fmt::format("| {} | {} |\n", name, text);
}

std::string the_count(const Account& account, const Report& report, const std::string& sha256) {
  std::set<std::string> builds;
  std::set<std::time_t> times;
  bool all_fingerprinted = true;
  for (const auto& [file, source] : account.sources) {
    const checkpoint::Site& site = source.header.site;
    if (!source.is_work() || source.records == 0) continue;
    all_fingerprinted = all_fingerprinted && !source.header.started.empty() &&
                        !source.header.scheme.fingerprint.empty();
    builds.insert(site.program.empty()
                      ? std::string(kUnknown)
                      : fmt::format("nqueens {}, commit {}, on {}", as_code(site.program),
                                    as_code(site.commit),
                                    as_code(site.gpu.empty() ? site.simd : site.gpu)));
    if (const auto started = checkpoint::parse_utc(source.header.started))
      times.insert({*started, *started + static_cast<std::time_t>(source.elapsed)});
  }
  return "| | |\n| --- | --- |\n" +
         row_of_table(
             "Problem",
             fmt::format(
                 "The ways to place {0} queens on {1}, with no two attacking each other", report.n,
                 report.board.empty() ? fmt::format("the {0} x {0} board (OEIS A000170)", report.n)
                                      : "the dots of the board below")) +
         row_of_table("Total", report.count ? "**" + to_string(*report.count) + "**"
                                            : "unknown: the count is unfinished") +
         row_of_table("Plan", fmt::format("`{}`, in {} pieces, with the divisor {}",
                                          account.engine->versioned_name(), account.id.pieces,
                                          account.id.divisor)) +
         row_of_table(
             "Fingerprint",
             as_code(account.id.fingerprint) +
                 (all_fingerprinted ? "" : ", by this build; not all the files state one")) +
         row_of_table("Builds", fmt::format("{}", fmt::join(builds, "; "))) +
         row_of_table("Dates", times.empty() ? std::string(kUnknown)
                                             : checkpoint::utc_text(*times.begin()) + " to " +
                                                   checkpoint::utc_text(*times.rbegin())) +
         row_of_table("Core-hours", report.cpu_seconds > 0
                                        ? fmt::format("{:.4g}", report.cpu_seconds / 3600)
                                        : std::string(kUnknown)) +
         (report.gpu_seconds
              ? row_of_table("GPU-hours", fmt::format("{:.4g}", *report.gpu_seconds / 3600))
              : "") +
         row_of_table("SHA-256 of the record", report.count ? as_code(sha256) : "none yet");
}

/// How far the total can be trusted, and what a reader must know beside that.
std::string the_standing(const checkpoint::Evidence& evidence, const Account& account) {
  std::string text = "The count is unfinished.\n";
  if (is_computed_twice(evidence, account)) {
    text = other_plans(evidence, account).empty()
               ? "The total has been **computed twice**, piece by piece, under one plan.\n"
               : "The total has been **computed twice**, by plans that cut the work differently.\n";
  } else if (account.complete()) {
    text = "As far as these files show, the total has been **computed once**.\n";
  }
  for (const Account* any : evidence.accounts_of(account.id.problem)) {
    for (const auto& [file, pieces] : any->set_aside()) {
      const Source& source = any->sources.at(file);
      text +=
          fmt::format("\n{} piece(s) of the file {}, from the host {}, {}.\n", pieces,
                      as_code(file), as_code(source.header.site.host),
                      source.discards.empty() ? "failed an audit, and were set aside by removing it"
                                              : "were set aside by `nqueens discard`");
    }
    for (const auto& [file, source] : any->sources) {
      if (!source.may_be_cut) continue;
      text += fmt::format(
          "\n**Warning:** {} has no ending to its last line, so its last value may be cut short.\n",
          as_code(file));
    }
  }
  return text;
}

std::string sample_result(const std::optional<SampledCount>& sampled, const Report& report) {
  if (!sampled) return std::string(kNotDone);
  const auto interval = sampled->plausible();
  if (!interval) return "no verdict: too few of the samples found a solution";
  const char* const verdict = !report.count                          ? "no total to judge"
                              : contradicts(*sampled, *report.count) ? "**FAILED**"
                                                                     : "passed";
  return fmt::format("{}: {:.6g}, and from {:.6g} to {:.6g} at 99.9%", verdict, interval->value,
                     interval->low, interval->high);
}

// `summarise` has thrown if the congruence, a published term, another plan or an audit disagrees.
std::string the_checks(const checkpoint::Evidence& evidence, const Account& account,
                       const Report& report, const std::optional<SampledCount>& sampled) {
  const bool whole = report.count && report.board.empty();
  const auto term = whole ? published_term(report.n) : std::nullopt;
  std::vector<std::string> others;
  for (const Account* other : other_plans(evidence, account))
    others.push_back("`" + other->engine->versioned_name() + "`");
  const Account::Confirmed confirmed = account.confirmed();
  const auto passed_if = [](bool done, const std::string& text) {
    return done ? "passed: " + text : std::string(kNotDone);
  };
  return "| check | result |\n| --- | --- |\n" +
         row_of_table("Completeness", fmt::format("{}: {} of {} pieces are recorded",
                                                  report.count ? "passed" : "**FAILED**",
                                                  report.pieces_done, report.pieces)) +
         row_of_table("Congruence",
                      passed_if(whole && meets_congruence(report.n, *report.count).has_value(),
                                "the total, A032522 and twice A033148 add up to a multiple of 8")) +
         row_of_table("Sampled estimate", sample_result(sampled, report)) +
         row_of_table("Published term",
                      passed_if(term.has_value(),
                                term ? std::string(term->source) + " has the same total" : "")) +
         row_of_table("Another plan",
                      passed_if(!others.empty(), fmt::format("{} gives the same total",
                                                             fmt::join(others, " and ")))) +
         row_of_table("Pieces repeated", passed_if(confirmed.repeated > 0,
                                                   fmt::format("{} were recorded alike by two runs",
                                                               confirmed.repeated))) +
         row_of_table(
             "Pieces audited",
             passed_if(confirmed.audited > 0,
                       fmt::format("{} were recomputed by an independent method, and agree",
                                   confirmed.audited)));
}

std::string the_hosts(const Account& account) {
  struct Host {
    std::set<PieceId> pieces;
    double cpu_seconds = 0;
  };
  std::map<std::string, Host> hosts;
  account.for_each_recording([&](PieceId piece, const checkpoint::Entry& entry) {
    hosts[entry.source().header.site.host].pieces.insert(piece);
  });
  for (const auto& [file, source] : account.sources) {
    if (source.is_work() && source.records > 0)
      hosts[source.header.site.host].cpu_seconds += source.cpu_seconds;
  }
  std::string text = "| host | pieces | core-hours | pieces audited |\n| --- | --- | --- | --- |\n";
  for (const auto& [name, host] : hosts) {
    const auto audited = std::ranges::count_if(
        host.pieces, [&](PieceId piece) { return account.is_audited(piece); });
    text += fmt::format("| {} | {} | {} | {} |\n", as_code(name), host.pieces.size(),
                        host.cpu_seconds > 0 ? fmt::format("{:.4g}", host.cpu_seconds / 3600)
                                             : std::string(kUnknown),
                        audited > 0 ? std::to_string(audited) : std::string(kNotDone));
  }
  return text;
}

std::string the_commands(const Account& account, const Report& report) {
  const std::string count = count_command(report) + " --engine " + account.engine->versioned_name();
  return fmt::format(
      "The record, `record.csv`, has the value of every piece. `nqueens merge --format pieces` "
      "prints it.\n\n"
      "```sh\n"
      "# Completeness, the total, the congruence and the sampled estimate\n"
      "nqueens merge record.csv --format report --sample 1m\n"
      "# Random pieces, by an independent method\n"
      "nqueens audit record.csv --sample 4\n"
      "# Any one piece, by the method of the count\n"
      "{0} --piece {1}\n"
      "# The whole count\n"
      "{0} --checkpoint again\n"
      "```",
      count, account.id.pieces / 2);
}

}  // namespace

bool contradicts(const SampledCount& sampled, Count count) {
  const auto interval = sampled.plausible();
  return interval && (to_double(count) < interval->low || to_double(count) > interval->high);
}

std::string report_page(const checkpoint::Evidence& evidence, const Account& account,
                        const std::string& sha256, const std::optional<SampledCount>& sampled) {
  const Report report = summarise(evidence, account);
  const std::string board =
      report.board.empty()
          ? ""
          : fmt::format("\n```text\n{}\n```\n", fmt::join(split(report.board, '/'), "\n"));
  return fmt::format("# {}\n\n{}{}\n{}\n## Checks\n\n{}\n{}\n## Repeating them\n\n{}",
                     report.board.empty() ? fmt::format("Q({})", report.n)
                                          : fmt::format("A board of size {}", report.n),
                     the_count(account, report, sha256), board, the_standing(evidence, account),
                     the_checks(evidence, account, report, sampled), the_hosts(account),
                     the_commands(account, report));
}

}  // namespace nqueens::app

#include "apps/formats/provenance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "apps/cli/text.hpp"
#include "parallel/checkpoint/format.hpp"

namespace nqueens::app {
namespace {

using checkpoint::Account;
using checkpoint::Entry;
using checkpoint::Source;

std::string hours(double seconds) {
  return seconds > 0 ? fmt::format("{:.4g}", seconds / 3600) : std::string(kUnknown);
}

template <class Visit>
void for_each_run(Accounts accounts, const Visit& visit) {
  for (const Account* account : accounts) {
    for (const auto& [file, source] : account->sources) {
      if (source.is_work() && source.receipts > 0) visit(source);
    }
  }
}

/// Of k pieces drawn by cost, none is in a share s of the work with the chance (1 - s)^k.
std::string could_have_missed(const checkpoint::Header& audit, std::size_t pieces, double share) {
  if (share >= 1) return "Only a fault in the plan itself, which it trusts.";
  if (audit.seed.empty() || audit.narrowed)
    return "Any fault in other pieces, since these were not drawn from the whole count.";
  return fmt::format(
      "A fault in a few other pieces; one that spoilt {} of every file's work would escape about 1 "
      "time in 20.",
      percent(1 - std::pow(0.05, 1.0 / pieces)));
}

std::string rows_of_audits(const Account& account) {
  constexpr std::size_t kMostShown = 100;
  std::map<std::string, std::set<int>> pieces, findings;  // by the audit's file
  account.for_each_entry([&](PieceId piece, const Entry& entry) {
    if (entry.quoted_by != nullptr) findings[entry.quoted_by->header.file].insert(piece);
    const Source& source = entry.source();
    if (source.present && !source.is_work() && source.reach != checkpoint::Reach::kBelow &&
        !source.is_set_aside(piece))
      pieces[source.header.file].insert(piece);
  });
  if (pieces.empty()) return "";
  const auto plan = account.scheme().plan;
  double all = 0;
  for (PieceId piece = 0; piece < account.id.pieces; ++piece) all += plan->effort(piece);
  std::string text;
  for (const auto& [file, own] : pieces) {
    double effort = 0;
    for (const int piece : own) effort += plan->effort(piece);
    const checkpoint::Header& header = account.sources.at(file).header;
    std::vector<int> shown(own.begin(), own.end());
    shown.resize(std::min(shown.size(), kMostShown));
    const std::set<int>& wrong = findings[file];
    text += fmt::format(
        "| {} | {} by `{}` | {} | {}: {}{} | {} | {} | {} |\n", as_code(file),
        name_of(account.id.problem), account.engine->versioned_name(), as_code(header.seed),
        own.size(), as_ranges(shown), own.size() > shown.size() ? " and the rest in its file" : "",
        percent(effort / all),
        wrong.empty() ? "nothing" : "a wrong value for " + as_ranges({wrong.begin(), wrong.end()}),
        could_have_missed(header, own.size(), 1.0 * own.size() / account.id.pieces));
  }
  return text;
}

}  // namespace

std::string as_code(std::string_view raw) {
  if (raw.empty()) return std::string(kUnknown);
  std::string text = printable(raw.substr(0, 200));
  std::ranges::replace_if(
      text, [](char c) { return c == '`' || c == '|'; }, '?');
  return "`" + text + "`";
}

std::string the_runs(Accounts accounts) {
  std::set<std::string> builds;
  std::set<std::time_t> times;
  double cpu_seconds = 0, gpu_seconds = 0;
  for_each_run(accounts, [&](const Source& source) {
    const checkpoint::Site& site = source.header.site;
    cpu_seconds += source.cpu_seconds, gpu_seconds += source.gpu_seconds;
    builds.insert(site.program.empty()
                      ? std::string(kUnknown)
                      : fmt::format("nqueens {}, commit {}, on {}", as_code(site.program),
                                    as_code(site.commit),
                                    as_code(site.gpu.empty() ? site.simd : site.gpu)));
    if (const auto started = parse_utc(source.header.started))
      times.insert({*started, *started + static_cast<std::time_t>(source.elapsed)});
  });
  return fmt::format(
      "| Builds | {} |\n| Dates | {} |\n| Core-hours | {} |\n{}", fmt::join(builds, "; "),
      times.empty() ? std::string(kUnknown)
                    : utc_text(*times.begin()) + " to " + checkpoint::utc_text(*times.rbegin()),
      hours(cpu_seconds), gpu_seconds > 0 ? "| GPU-hours | " + hours(gpu_seconds) + " |\n" : "");
}

std::string the_plans(Accounts accounts) {
  std::string text =
      "| plan | fingerprint | pieces recorded | repeated | audited | core-hours |\n| --- | --- | "
      "--- | --- | --- | --- |\n";
  for (const Account* const& account : accounts) {
    double cpu_seconds = 0;
    for_each_run({&account, 1}, [&](const Source& source) { cpu_seconds += source.cpu_seconds; });
    const Account::Confirmed confirmed = account->confirmed();
    text +=
        fmt::format("| `{}` | {} | {} of {} | {} | {} | {} |\n", account->engine->versioned_name(),
                    as_code(account->id.fingerprint), account->done(), account->id.pieces,
                    confirmed.repeated, confirmed.audited, hours(cpu_seconds));
  }
  return text;
}

std::string the_hosts(Accounts accounts) {
  struct Host {
    std::set<std::pair<const Account*, PieceId>> pieces;
    double cpu_seconds = 0;
  };
  std::map<std::pair<std::string, std::string>, Host> hosts;  // each GPU is one
  const auto host_of = [&](const Source& source) -> Host& {
    return hosts[{source.header.site.host, source.header.site.gpu_id}];
  };
  for (const Account* account : accounts)
    account->for_each_recording([&](PieceId piece, const Entry& entry) {
      host_of(entry.source()).pieces.emplace(account, piece);
    });
  for_each_run(accounts,
               [&](const Source& source) { host_of(source).cpu_seconds += source.cpu_seconds; });
  std::string text = "| host | pieces | core-hours | pieces audited |\n| --- | --- | --- | --- |\n";
  for (const auto& [name, host] : hosts) {
    const auto audited = std::ranges::count_if(
        host.pieces, [](const auto& one) { return one.first->is_audited(one.second); });
    text += fmt::format("| {}{} | {} | {} | {} |\n", as_code(name.first),
                        name.second.empty() ? "" : ", " + as_code(name.second), host.pieces.size(),
                        hours(host.cpu_seconds),
                        audited > 0 ? std::to_string(audited) : std::string(kNotDone));
  }
  return text;
}

std::string the_audits(Accounts accounts) {
  std::string rows;
  for (const Account* account : accounts) rows += rows_of_audits(*account);
  if (rows.empty()) return "";
  return "\n| audit | of | seed | pieces | share of the work | it found | it could have missed "
         "|\n| --- | --- | --- | --- | --- | --- | --- |\n" +
         rows;
}

std::string the_discards(Accounts accounts) {
  std::string text;
  for (const Account* account : accounts) {
    for (const auto& [file, pieces] : account->set_aside()) {
      const Source& source = account->sources.at(file);
      text += source.method() == checkpoint::Method::kRecord
                  ? fmt::format(
                        "\n{} piece(s) of the record {} have values that were discarded, and do "
                        "not count.\n",
                        pieces, as_code(file))
                  : fmt::format("\n{} piece(s) of the file {}, from the host {}, {}.\n", pieces,
                                as_code(file), as_code(source.header.site.host),
                                source.discards.empty()
                                    ? "failed an audit, and were set aside by removing it"
                                    : "were set aside by `nqueens discard`");
    }
  }
  return text;
}

}  // namespace nqueens::app

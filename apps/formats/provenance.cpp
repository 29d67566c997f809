#include "apps/formats/provenance.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "apps/cli/text.hpp"
#include "core/plan/problem_name.hpp"
#include "core/text/dates.hpp"

namespace nqueens::app {
namespace {

std::string hours(double seconds) {
  return seconds > 0 ? fmt::format("{:.4g}", seconds / 3600) : std::string(kUnknown);
}

/// Joins the different things that the sites say. An empty answer is left out.
std::string each_of(const Dossier& dossier, const std::function<std::string(const Site&)>& say) {
  std::set<std::string> answers;
  for (const Site& site : dossier.sites) answers.insert(say(site));
  answers.erase("");
  return fmt::format("{}", fmt::join(answers, "; "));
}

std::string build_of(const Site& site) {
  if (site.program.empty()) return std::string(kUnknown);
  return fmt::format("nqueens {}, commit {}, compiler {}", as_code(site.program),
                     as_code(site.commit), as_code(site.compiler));
}

std::string cpu_of(const Site& site) {
  if (site.simd.empty()) return std::string(kUnknown);
  return fmt::format("model {}, with {}", as_code(site.processor), as_code(site.simd));
}

std::string gpu_of(const Site& site) { return site.gpu.empty() ? "" : as_code(site.gpu); }

/// If k pieces are drawn by cost, the chance that none is in a share s of the work is (1 - s)^k.
std::string could_have_missed(const Dossier::SavedAudit& audit) {
  if (audit.has_all_pieces) return "Only a fault in the plan itself, which it trusts.";
  if (!audit.is_random)
    return "Any fault in other pieces, since these were not drawn from the whole count.";
  const double share = 1 - std::pow(0.05, 1.0 / static_cast<double>(audit.pieces.size()));
  return fmt::format(
      "A fault in a few other pieces; one that spoilt {} of every file's work would escape about 1 "
      "time in 20.",
      percent(share));
}

std::string list_of_pieces(std::vector<int> pieces) {
  constexpr std::size_t kMostShown = 100;
  const std::size_t all = pieces.size();
  pieces.resize(std::min(all, kMostShown));
  return fmt::format("{}: {}{}", all, as_ranges(pieces),
                     all > kMostShown ? " and the rest in its file" : "");
}

std::string in_words(const SetAside& loss) {
  const std::string file = as_code(loss.file);
  switch (loss.cause) {
    case SetAside::Cause::kVoidRecord:
      return fmt::format(
          "{} piece(s) of the record {} do not count, since it may have values that were discarded",
          loss.pieces, file);
    case SetAside::Cause::kFailedAudit:
      return fmt::format(
          "{} piece(s) of the file {} failed an audit. That file is not among those read, and "
          "other work gives those pieces",
          loss.pieces, file);
    default:
      return fmt::format("{} piece(s) of the file {}, from the host {}, were discarded",
                         loss.pieces, file, as_code(loss.host));
  }
}

}  // namespace

std::string as_code(std::string_view raw) {
  constexpr std::size_t kLongest = 200;
  if (raw.empty()) return std::string(kUnknown);
  std::string text = printable(raw.substr(0, kLongest));
  std::ranges::replace(text, '`', '?');
  std::ranges::replace(text, '|', '?');
  return "`" + text + "`";
}

std::string table_row(const std::vector<std::string>& cells) {
  return fmt::format("| {} |\n", fmt::join(cells, " | "));
}

std::string table_head(const std::vector<std::string>& names) {
  return table_row(names) + table_row(std::vector<std::string>(names.size(), "---"));
}

std::string the_runs(const Dossier& dossier) {
  double cpu_seconds = 0;
  for (const Dossier::PlanFacts& plan : dossier.plans) cpu_seconds += plan.cpu_seconds;
  std::string dates(kUnknown);
  if (dossier.dates)
    dates = utc_text(dossier.dates->first) + " to " + utc_text(dossier.dates->second);
  const std::string gpus = each_of(dossier, gpu_of);

  std::string text = table_row({"Builds", each_of(dossier, build_of)});
  text += table_row({"CPUs", each_of(dossier, cpu_of)});
  if (!gpus.empty()) text += table_row({"GPUs", gpus});
  text += table_row({"Dates", dates});
  text += table_row({"Core-hours", hours(cpu_seconds)});
  if (dossier.gpu_seconds > 0) text += table_row({"GPU-hours", hours(dossier.gpu_seconds)});
  return text;
}

std::string the_plans(const Dossier& dossier) {
  std::string text = table_head(
      {"plan", "fingerprint", "pieces recorded", "repeated", "audited", "core-hours", "it gives"});
  for (const Dossier::PlanFacts& plan : dossier.plans) {
    text +=
        table_row({as_code(plan.engine->versioned_name()), as_code(plan.id.fingerprint),
                   fmt::format("{} of {}", plan.done, plan.id.pieces),
                   std::to_string(plan.confirmed.repeated), std::to_string(plan.confirmed.audited),
                   hours(plan.cpu_seconds), plan.claim ? to_string(*plan.claim) : "unfinished"});
  }
  return text;
}

std::string the_hosts(const Dossier& dossier) {
  std::string text = table_head({"host", "pieces", "core-hours", "pieces audited"});
  for (const Dossier::Host& host : dossier.hosts) {
    const std::string gpu = host.gpu_id.empty() ? "" : ", " + as_code(host.gpu_id);
    text +=
        table_row({as_code(host.name) + gpu, std::to_string(host.pieces), hours(host.cpu_seconds),
                   host.audited > 0 ? std::to_string(host.audited) : std::string(kNotDone)});
  }
  return text;
}

std::string the_audits(const Dossier& dossier) {
  std::string text = table_head(
      {"audit", "of", "seed", "pieces", "share of the work", "it found", "it could have missed"});
  for (const Dossier::SavedAudit& audit : dossier.audits) {
    text +=
        table_row({as_code(audit.file),
                   name_of(audit.problem) + " by " + as_code(audit.engine->versioned_name()),
                   as_code(audit.seed), list_of_pieces(audit.pieces), percent(audit.share_of_work),
                   audit.wrong.empty() ? "nothing" : "a wrong value for " + as_ranges(audit.wrong),
                   could_have_missed(audit)});
  }
  return text;
}

std::string the_losses(const Dossier& dossier) {
  std::string text;
  for (const Site& card : dossier.failed_gpus) {
    text += fmt::format(
        "\nThe GPU {} ({}, on the host {}) failed a self-test. None of its work until then "
        "counts.\n",
        as_code(card.gpu_id), as_code(card.gpu), as_code(card.host));
  }
  for (const SetAside& loss : dossier.set_aside) text += "\n" + in_words(loss) + ".\n";
  return text;
}

}  // namespace nqueens::app

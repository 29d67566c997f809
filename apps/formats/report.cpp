#include "apps/formats/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "apps/cli/remedies.hpp"
#include "apps/cli/text.hpp"
#include "apps/formats/provenance.hpp"
#include "core/board/published.hpp"
#include "core/plan/problem_name.hpp"

namespace nqueens::app {
namespace {

using PlanFacts = Dossier::PlanFacts;

std::string name_of_plan(const PlanFacts& plan) { return as_code(plan.engine->versioned_name()); }

/// Two complete plans of one problem.
struct PlanPair {
  const PlanFacts* first;
  const PlanFacts* second;

  [[nodiscard]] std::string names() const {
    return name_of_plan(*first) + " and " + name_of_plan(*second);
  }
  [[nodiscard]] bool disagree() const { return first->claim != second->claim; }
  [[nodiscard]] bool is_independent() const {
    return are_independent(*first->engine, *second->engine);
  }
};

/// Returns the pair that says the most: one that disagrees, or else one that is independent.
std::optional<PlanPair> most_telling_pair(const Dossier& dossier) {
  std::vector<PlanPair> pairs;
  for (const PlanFacts& first : dossier.plans) {
    for (const PlanFacts& second : dossier.plans) {
      const bool are_complete = first.claim && second.claim;
      if (are_complete && first.id.problem == second.id.problem && first.engine < second.engine)
        pairs.push_back({&first, &second});
    }
  }
  if (pairs.empty()) return std::nullopt;
  return std::ranges::max(pairs, {}, [](const PlanPair& pair) {
    return std::pair(pair.disagree(), pair.is_independent());
  });
}

std::string the_problem(const Problem& problem) {
  const int n = problem.size();
  const std::string board = problem.is_whole()
                                ? fmt::format("the {0} x {0} board (OEIS A000170)", n)
                                : "the dots of the board below (" + name_of(problem) + ")";
  return fmt::format("The ways to place {} queens on {}, with no two attacking each other", n,
                     board);
}

std::string the_total(const Dossier& dossier) {
  if (dossier.total) return "**" + to_string(*dossier.total) + "**";
  return dossier.objection.empty() ? "unknown: the count is unfinished"
                                   : "unknown: a check has failed";
}

std::string the_plan(const Dossier& dossier) {
  if (dossier.prefixes) {
    std::set<std::string> plans;
    for (const PlanFacts& plan : dossier.plans) plans.insert(name_of_plan(plan));
    return table_row({"Plan", fmt::format("By the first {} row(s), and then {}",
                                          dossier.prefixes->rows, fmt::join(plans, " or "))});
  }
  const PlanFacts& plan = dossier.plans.front();
  const char* const doubt =
      plan.files_state_fingerprint ? "" : ", by this build; not all the files state one";
  return table_row({"Plan", fmt::format("{}, in {} pieces, with the divisor {}", name_of_plan(plan),
                                        plan.id.pieces, plan.id.divisor)}) +
         table_row({"Fingerprint", as_code(plan.id.fingerprint) + doubt});
}

std::string the_count(const Dossier& dossier, const std::string& sha256) {
  const Problem& problem = dossier.problem;
  std::string text = problem.is_whole() ? fmt::format("# Q({})\n\n", problem.size())
                                        : fmt::format("# A board of size {}\n\n", problem.size());
  text += "| | |\n| --- | --- |\n";
  text += table_row({"Problem", the_problem(problem)});
  text += table_row({"Total", the_total(dossier)});
  text += the_plan(dossier) + the_runs(dossier);
  const bool has_record = dossier.total && !sha256.empty();
  text += table_row({"SHA-256 of the record", has_record ? as_code(sha256) : "none yet"});
  if (problem.is_whole()) return text;
  return text + "\n```text\n" + replaced(problem.text(), "/", "\n") + "\n```\n";
}

std::string the_prefixes(const Dossier& dossier, const Dossier::Prefixes& prefixes) {
  std::string text = table_head({"prefix", "count"});
  for (const auto& [columns, count] : prefixes.list) {
    text += table_row(
        {fmt::format("{}", fmt::join(columns, " ")), count ? to_string(*count) : "unfinished"});
  }
  return text + table_row({"Sum", dossier.total ? the_total(dossier) : "unknown"});
}

std::string the_standing(const Dossier& dossier) {
  if (!dossier.objection.empty()) {
    const auto pair = most_telling_pair(dossier);
    return fmt::format("**{}**, so there is no total: {}.\n",
                       pair && pair->disagree() ? "The plans disagree" : "A check has FAILED",
                       printable(dossier.objection));
  }
  if (!dossier.total) return "The count is unfinished.\n";
  const std::string twice = dossier.prefixes ? "Each prefix has been **computed twice**"
                                             : "The total has been **computed twice**";
  switch (dossier.standing) {
    case Dossier::Standing::kByIndependentPlan:
      return twice + ", by independent plans.\n";
    case Dossier::Standing::kPieceByPiece:
      return twice + ", piece by piece. That checks the machines, and not the plan.\n";
    case Dossier::Standing::kByRelatedPlan:
      return twice + ", but by versions of one plan, which do not check each other's weights.\n";
    default:
      return "As far as these files show, the total has been **computed once**.\n";
  }
}

std::string the_method(const Dossier& dossier) {
  std::map<std::string_view, std::string_view> methods;
  for (const PlanFacts& plan : dossier.plans) methods[plan.engine->name] = plan.engine->method;
  std::string text;
  for (const auto& [name, method] : methods) text += fmt::format("**`{}`.** {}\n\n", name, method);
  return text +
         "A plan cuts that sum into numbered pieces. The total is the sum of their values, over "
         "the plan's divisor. The page \"Plans\" of the nqueens manual defines every piece.\n";
}

std::string passed_if(bool is_done, const std::string& text) {
  return is_done ? "passed: " + text : std::string(kNotDone);
}

std::string completeness(const Dossier& dossier) {
  const PlanFacts& plan = dossier.plans.front();
  const auto& prefixes = dossier.prefixes;
  const std::size_t done = prefixes ? prefixes->finished : plan.done;
  const std::size_t all = prefixes ? prefixes->all : plan.id.pieces;
  return fmt::format("{}: {} of {} {} are recorded", done == all ? "passed" : "unfinished", done,
                     all, prefixes ? "prefixes" : "pieces");
}

std::string congruence(const Dossier& dossier) {
  const char* const terms = dossier.problem.is_whole()
                                ? "the total, A032522 and twice A033148"
                                : "the total, and the solutions that each of the board's rotations "
                                  "leaves unchanged,";
  return passed_if(dossier.modulus > 1,
                   fmt::format("{} add up to a multiple of {}", terms, dossier.modulus));
}

std::string sample_result(const std::optional<SampledCount>& sampled, std::optional<Count> total) {
  if (!sampled) return std::string(kNotDone);
  const auto interval = sampled->plausible();
  if (!interval) return "no verdict: too few of the samples found a solution";
  std::string verdict = "no total to judge";
  if (total) verdict = contradicts(*sampled, *total) ? "**FAILED**" : "passed";
  return fmt::format("{}: {:.6g}, and from {:.6g} to {:.6g} at 99.9%", verdict, interval->value,
                     interval->low, interval->high);
}

std::string published_result(const Dossier& dossier) {
  const auto term = published_term(dossier.problem.size());
  if (!term || !dossier.total || !dossier.problem.is_whole()) return std::string(kNotDone);
  return fmt::format("passed: {} has the same total", term->source);
}

std::string another_plan(const Dossier& dossier) {
  const auto pair = most_telling_pair(dossier);
  if (pair && pair->disagree()) return "**FAILED**: " + pair->names() + " disagree";
  if (!pair || !dossier.total) return std::string(kNotDone);
  if (!pair->is_independent())
    return fmt::format("{}: {} agree, but they share some of their weights", kNotDone,
                       pair->names());
  if (dossier.standing != Dossier::Standing::kByIndependentPlan)
    return fmt::format("{}: only some prefixes have an independent second plan", kNotDone);
  const bool share_method = pair->first->engine->name == pair->second->engine->name;
  return fmt::format(
      "passed: {} agree, with no weight rule or unit in common. They still share {}this "
      "program's code for boards, threads and checkpoints",
      pair->names(), share_method ? "their method, the kernels that an audit checks, and " : "");
}

std::string the_checks(const Dossier& dossier, const std::optional<SampledCount>& sampled) {
  std::size_t repeated = 0;
  std::size_t audited = 0;
  for (const PlanFacts& plan : dossier.plans) {
    repeated += plan.confirmed.repeated;
    audited += plan.confirmed.audited;
  }
  const std::string repeats = fmt::format("{} were recorded alike by two runs", repeated);
  const std::string audits =
      fmt::format("{} were recomputed by an independent method, and agree", audited);
  std::string text = table_head({"check", "result"});
  text += table_row({"Completeness", completeness(dossier)});
  text += table_row({"Congruence", congruence(dossier)});
  text += table_row({"Sampled estimate", sample_result(sampled, dossier.total)});
  text += table_row({"Published term", published_result(dossier)});
  text += table_row({"Another plan", another_plan(dossier)});
  text += table_row({"Pieces repeated", passed_if(repeated > 0, repeats)});
  text += table_row({"Pieces audited", passed_if(audited > 0, audits)});
  return text;
}

std::string the_commands(const Dossier& dossier) {
  const PlanFacts& plan = dossier.plans.front();
  const std::string one =
      count_command(plan.id.problem) + " --engine " + plan.engine->versioned_name();
  std::string all = one;
  if (dossier.prefixes)
    all = fmt::format("{} --by-prefix {}", count_command(dossier.problem), dossier.prefixes->rows);
  return fmt::format(
      "The record, `record.csv`, has the value of every piece. `nqueens merge --format pieces` "
      "prints it. The commands below are for the top folder of the nqueens source.\n\n"
      "```sh\n"
      "# Completeness, the total and the congruence, by a script that uses no other part of it\n"
      "scripts/check-record record.csv\n"
      "# The same by the program, with the sampled estimate\n"
      "nqueens merge record.csv --format report --sample 1m\n"
      "# Random pieces, by an independent method\n"
      "nqueens audit record.csv --sample 4\n"
      "# Any one piece, by the method of the count\n"
      "{} --piece {}\n"
      "# The whole count\n"
      "{} --checkpoint again\n"
      "```",
      one, plan.typical_piece, all);
}

}  // namespace

bool contradicts(const SampledCount& sampled, Count count) {
  const auto interval = sampled.plausible();
  return interval && (to_double(count) < interval->low || to_double(count) > interval->high);
}

std::string report_page(const Dossier& dossier, const std::string& sha256,
                        const std::optional<SampledCount>& sampled) {
  std::string page = the_count(dossier, sha256);
  if (dossier.prefixes) page += "\n" + the_prefixes(dossier, *dossier.prefixes);
  page += "\n" + the_standing(dossier) + the_losses(dossier);
  page += "\n## Method\n\n" + the_method(dossier);
  page += "\n## Checks\n\n" + the_checks(dossier, sampled);
  if (!dossier.prefixes && dossier.plans.size() > 1) page += "\n" + the_plans(dossier);
  page += "\n" + the_hosts(dossier);
  if (!dossier.audits.empty()) page += "\n" + the_audits(dossier);
  return page + "\n## Repeating them\n\n" + the_commands(dossier);
}

}  // namespace nqueens::app

#include "parallel/api/dossier.hpp"

#include <algorithm>

#include "core/text/dates.hpp"
#include "parallel/evidence/judge.hpp"
#include "parallel/evidence/summary.hpp"

namespace nqueens {
namespace {

using checkpoint::Account;
using checkpoint::Entry;
using checkpoint::Evidence;
using checkpoint::Source;

bool has_receipts(const Source& source) { return source.is_work() && source.receipts > 0; }

std::optional<Count> claim_of(const Account& account) {
  if (!account.complete()) return std::nullopt;
  return weighted_sum(account).value() / account.id.divisor;
}

PieceId typical_piece(const Account& account) {
  std::vector<PieceId> fruitful;
  account.for_each_piece([&](PieceId piece, const Entry& entry) {
    if (entry.value != 0) fruitful.push_back(piece);
  });
  return fruitful.empty() ? 0 : fruitful[fruitful.size() / 2];
}

Dossier::PlanFacts facts_of(const Account& account) {
  Dossier::PlanFacts facts{.id = account.id,
                           .engine = account.engine,
                           .done = account.done(),
                           .confirmed = account.confirmed(),
                           .cpu_seconds = 0,
                           .claim = claim_of(account),
                           .files_state_fingerprint = true,
                           .typical_piece = typical_piece(account)};
  for (const auto& [file, source] : account.sources) {
    if (!has_receipts(source)) continue;
    facts.cpu_seconds += source.cpu_seconds;
    if (source.is_record() || source.header.scheme.fingerprint.empty())
      facts.files_state_fingerprint = false;
  }
  return facts;
}

void add_run(const Source& source, Dossier& dossier) {
  dossier.sites.push_back(source.header.site);
  dossier.gpu_seconds += source.gpu_seconds;
  const auto started = parse_utc(source.header.started);
  if (!started) return;
  const std::time_t ended = *started + static_cast<std::time_t>(source.elapsed);
  const auto [first, last] = dossier.dates.value_or(std::pair(*started, ended));
  dossier.dates = {std::min(first, *started), std::max(last, ended)};
}

std::vector<Dossier::Host> hosts_of(const std::vector<const Account*>& accounts) {
  struct Tally {
    std::set<std::pair<const Account*, PieceId>> pieces;
    double cpu_seconds = 0;
  };
  std::map<std::pair<std::string, std::string>, Tally> tallies;
  const auto tally_of = [&](const Source& source) -> Tally& {
    return tallies[{source.header.site.host, source.header.site.gpu_id}];
  };
  for (const Account* account : accounts) {
    account->for_each_recording([&](PieceId piece, const Entry& entry) {
      tally_of(entry.source()).pieces.emplace(account, piece);
    });
    for (const auto& [file, source] : account->sources) {
      if (has_receipts(source)) tally_of(source).cpu_seconds += source.cpu_seconds;
    }
  }
  std::vector<Dossier::Host> hosts;
  for (const auto& [name, tally] : tallies) {
    const auto audited = std::ranges::count_if(
        tally.pieces, [](const auto& one) { return one.first->is_audited(one.second); });
    hosts.push_back({name.first, name.second, tally.pieces.size(),
                     static_cast<std::size_t>(audited), tally.cpu_seconds});
  }
  return hosts;
}

void add_audits(const Account& account, Dossier& dossier) {
  std::map<std::string, std::set<int>> pieces;  // by the audit's file
  std::map<std::string, std::set<int>> findings;
  account.for_each_entry([&](PieceId piece, const Entry& entry) {
    if (entry.quoted_by != nullptr) findings[entry.quoted_by->header.file].insert(piece);
    const Source& source = entry.source();
    if (source.present && !source.is_work() && !source.is_set_aside(piece))
      pieces[source.header.file].insert(piece);
  });
  if (pieces.empty()) return;
  const auto plan = account.scheme().plan;
  double all = 0;
  for (PieceId piece = 0; piece < account.id.pieces; ++piece) all += plan->effort(piece);
  for (const auto& [file, own] : pieces) {
    double effort = 0;
    for (const int piece : own) effort += plan->effort(piece);
    const checkpoint::Header& header = account.sources.at(file).header;
    dossier.audits.push_back({.file = file,
                              .problem = account.id.problem,
                              .engine = account.engine,
                              .seed = header.seed,
                              .is_random = !header.seed.empty() && !header.narrowed,
                              .pieces = {own.begin(), own.end()},
                              .wrong = {findings[file].begin(), findings[file].end()},
                              .share_of_work = effort / all,
                              .has_all_pieces = own.size() == account.id.pieces});
  }
}

Dossier::Standing standing_of(const Evidence& evidence, const Problem& problem) {
  const std::vector<const Account*> complete = complete_accounts(evidence, problem);
  const auto has_rival = [&](const Account* one) {
    return !independent_plans(evidence, *one).empty();
  };
  const auto is_repeated = [](const Account* one) { return is_repeated_in_full(*one); };
  if (std::ranges::any_of(complete, has_rival)) return Dossier::Standing::kByIndependentPlan;
  if (std::ranges::any_of(complete, is_repeated)) return Dossier::Standing::kPieceByPiece;
  return complete.size() > 1 ? Dossier::Standing::kByRelatedPlan : Dossier::Standing::kOnce;
}

/// Makes the dossier of a count whose parts are these problems. `verdict` asks the judge.
Dossier dossier_of(const Problem& whole, const std::vector<Problem>& parts,
                   const Evidence& evidence, const std::function<std::optional<Count>()>& verdict) {
  Dossier dossier{.problem = whole, .standing = Dossier::Standing::kByIndependentPlan};
  try {
    dossier.total = verdict();
  } catch (const CheckFailed& refusal) {
    dossier.objection = refusal.what();
  }
  if (dossier.total) dossier.modulus = congruence_modulus(whole);

  std::vector<const Account*> accounts;
  for (const Problem& part : parts) {
    dossier.standing = std::min(dossier.standing, standing_of(evidence, part));
    const Account* const furthest = furthest_account(evidence, part);
    accounts.push_back(furthest);
    std::ranges::remove_copy(evidence.accounts_of(part), std::back_inserter(accounts), furthest);
  }
  for (const Account* account : accounts) {
    dossier.plans.push_back(facts_of(*account));
    for (const auto& [file, source] : account->sources) {
      if (has_receipts(source)) add_run(source, dossier);
    }
    add_audits(*account, dossier);
    std::ranges::copy(set_aside_in(*account), std::back_inserter(dossier.set_aside));
  }
  dossier.hosts = hosts_of(accounts);
  dossier.failed_gpus = failed_gpus_in(evidence);
  return dossier;
}

Dossier::Prefixes prefixes_of(const checkpoint::PrefixRow& row) {
  Dossier::Prefixes prefixes{row.rows, {}, row.prefixes, row.finished};
  for (const auto& [columns, account] : row.cells)
    prefixes.list.push_back({columns, account != nullptr ? claim_of(*account) : std::nullopt});
  return prefixes;
}

SetAside::Cause cause_of_loss(const Source& source) {
  if (source.is_record()) return SetAside::Cause::kVoidRecord;
  return source.discards.empty() ? SetAside::Cause::kFailedAudit : SetAside::Cause::kDiscard;
}

}  // namespace

std::vector<SetAside> set_aside_in(const Account& account) {
  std::vector<SetAside> all;
  for (const auto& [file, pieces] : account.set_aside()) {
    const Source& source = account.sources.at(file);
    all.push_back({file, source.header.site.host, pieces, cause_of_loss(source)});
  }
  return all;
}

std::vector<Site> failed_gpus_in(const Evidence& evidence) {
  std::vector<Site> gpus;
  for (const checkpoint::Discard& failure : evidence.failed_self_tests())
    gpus.push_back(failure.failed_gpu);
  return gpus;
}

std::vector<Dossier> dossiers_of(const Evidence& evidence, const Resources& resources) {
  std::vector<Dossier> dossiers;
  std::set<Problem> covered;
  for (const checkpoint::PrefixRow& row : prefix_rows(evidence)) {
    std::vector<Problem> parts;
    for (const auto& [columns, account] : row.cells) {
      if (account != nullptr && covered.insert(account->id.problem).second)
        parts.push_back(account->id.problem);
    }
    if (parts.empty()) continue;
    const auto verdict = [&] { return judge(evidence, row, resources, Rigour::kThorough); };
    dossiers.push_back(dossier_of(row.whole, parts, evidence, verdict));
    dossiers.back().prefixes = prefixes_of(row);
  }
  for (const Account* account : furthest_accounts(evidence)) {
    const Problem& problem = account->id.problem;
    if (covered.contains(problem)) continue;
    const auto verdict = [&] { return judge(evidence, problem, resources, Rigour::kThorough); };
    dossiers.push_back(dossier_of(problem, {problem}, evidence, verdict));
  }
  return dossiers;
}

}  // namespace nqueens

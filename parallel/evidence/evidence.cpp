#include "parallel/evidence/evidence.hpp"

#include <algorithm>
#include <filesystem>

#include "core/text/strings.hpp"

namespace nqueens::checkpoint {
namespace {

bool is_audit(const Entry* entry) {
  return entry->quoted_by == nullptr && entry->source().method() == Method::kAudit;
}

std::string describe(const Entry& entry) {
  const std::string host = entry.copy->host.empty() ? "" : " (host " + entry.copy->host + ")";
  if (entry.quoted_by != nullptr) {
    return to_string(entry.value) + " in the file " + entry.source().header.file + host +
           ", which is not here";
  }
  if (entry.line == 0) return to_string(entry.value) + " by this audit";
  return to_string(entry.value) + (is_audit(&entry) ? " in the saved audit " : " in ") +
         entry.copy->path + ":" + std::to_string(entry.line) + host;
}

/// Describes a dispute, and advises which file to discard. It trusts the value that the most audits
/// found or, between equals, the one that the most files have.
Dispute dispute_of(const Account& account, PieceId piece) {
  const std::vector<const Entry*> values = account.values_of(piece);
  const auto support = [&](const Entry* entry) {
    std::pair<int, int> backers;
    for (const Entry* other : values) {
      if (other->value == entry->value) backers.first += is_audit(other) ? 1 : 0, ++backers.second;
    }
    return backers;
  };
  const Entry* const trusted = std::ranges::max(values, {}, support);
  const Entry* const suspect =
      *std::ranges::find_if(values, [&](const Entry* one) { return one->value != trusted->value; });
  std::set<Count> of_runs;
  for (const Entry* entry : values) {
    if (entry->quoted_by == nullptr && !is_audit(entry)) of_runs.insert(entry->value);
  }
  std::string text = "piece " + std::to_string(piece) + " of " + name_of(account.id.problem) +
                     " is " + describe(*suspect) + " but " + describe(*trusted);
  if (support(trusted).first == 0 || support(trusted) == support(suspect)) {
    text += "; to see which to discard, run: nqueens audit " +
            shell_word(folder_of(suspect->copy->path)) + " --piece " + std::to_string(piece);
  } else if (suspect->source().method() == Method::kRecord) {
    text += "; leave that record out";
  } else {
    text += "; to set the first aside, run: " +
            discard_command(suspect->copy->path, suspect->source().header.file);
  }
  return {&account, piece, of_runs.size() > 1, text};
}

}  // namespace

std::string folder_of(const std::string& path) {
  const std::string folder = std::filesystem::path(path).parent_path();
  return folder.empty() ? "." : folder;
}

std::string discard_command(const std::string& path, const std::string& file) {
  return "nqueens discard " + shell_word(folder_of(path)) + " --file " + shell_word(file);
}

Account& Evidence::account_for(const Problem& problem, const Engine& engine) {
  auto& plans = accounts_[problem];
  if (const auto known = plans.find(&engine); known != plans.end()) return known->second;
  Account& account = plans.try_emplace(&engine, Scheme(problem, engine).id(), engine).first->second;
  account.discarded_sums = &discarded_sums_[account.id.fingerprint];
  for (auto& [version, other] : plans) {
    if (other.id.plan != account.id.plan || other.id.fingerprint != account.id.fingerprint)
      continue;
    other.kin.push_back(&account);
    if (&other != &account) account.kin.push_back(&other);
  }
  return account;
}

Source& Evidence::source_for(Account& account, const std::string& file) {
  const auto [place, is_new] = account.sources.try_emplace(file);
  Source& source = place->second;
  if (!is_new) return source;
  source.header.file = file;
  by_file_.emplace(file, &source);
  for (auto [at, end] = discards_.equal_range(file); at != end; ++at)
    source.discards.push_back(at->second);
  return source;
}

Source& Evidence::add_file(Account& account, const Header& header, const std::string& path,
                           bool named_as_audit, Reach reach) {
  Source& source = source_for(account, header.file);
  source.named_as_audit = source.named_as_audit || named_as_audit;
  source.reach = std::max(source.reach, reach);
  if (std::ranges::count(source.folders, folder_of(path)) == 0)
    source.folders.push_back(folder_of(path));
  if (std::exchange(source.present, true)) return source;
  source.header = header;
  source.path = path;
  for (const Discard& failure : failures_) {
    if (failure.applies_to(header)) source.discards.push_back(failure);
  }
  if (header.method != Method::kUnstated) return source;
  Source* const first = first_of_run_.try_emplace(header.run, &source).first->second;
  if (first != &source) first->shares_run = source.shares_run = true;
  return source;
}

void Evidence::add_receipt(Account& account, Source& source, const Receipt& receipt,
                           Account::Place place) {
  account.enter(source, receipt, place);
  if (!receipt.against) return;
  Source& quoted = source_for(account, receipt.against->file);
  if (!quoted.present) quoted.header.site.host = receipt.against->host;
  account.enter(quoted, {receipt.piece, receipt.against->value},
                {place.path, receipt.against->host, place.line}, &source);
}

void Evidence::add_discard(const Discard& discard) {
  if (discard.is_failed_self_test()) {
    if (std::ranges::count(failures_, discard.file, &Discard::file) != 0) return;
    failures_.push_back(discard);
    for (const auto& [file, source] : by_file_) {
      if (discard.applies_to(source->header)) source->discards.push_back(discard);
    }
  }
  discards_.emplace(discard.file, discard);
  for (auto [at, end] = by_file_.equal_range(discard.file); at != end; ++at)
    at->second->discards.push_back(discard);
  discarded_sums_[discard.fingerprint].insert(discard.sum);
}

std::vector<const Account*> Evidence::accounts() const {
  std::vector<const Account*> all;
  for (const auto& [problem, plans] : accounts_)
    std::ranges::copy(accounts_of(problem), std::back_inserter(all));
  return all;
}

std::vector<const Account*> Evidence::accounts_of(const Problem& problem) const {
  std::vector<const Account*> found;
  if (!accounts_.contains(problem)) return found;
  const auto& plans = accounts_.at(problem);
  const auto is_wanted = [](const auto& plan) {
    return std::ranges::any_of(plan.second.sources, [](const auto& one) {
      return one.second.is_work() || one.second.reach == Reach::kNamed;
    });
  };
  if (std::ranges::none_of(plans, is_wanted)) return found;
  for (const auto& [engine, account] : plans) {
    if (account.has_work() || !account.disputed().empty()) found.push_back(&account);
  }
  return found;
}

const Account* Evidence::find(const Problem& problem, const Engine& engine) const {
  const bool known = accounts_.contains(problem) && accounts_.at(problem).contains(&engine);
  return known ? &accounts_.at(problem).at(&engine) : nullptr;
}

std::vector<Dispute> Evidence::disputes(const Problem& problem) const {
  std::vector<Dispute> found;
  for (const Account* account : accounts_of(problem)) {
    const auto is_kin = [&](const Dispute& dispute) {
      return std::ranges::count(account->kin, dispute.account) != 0;
    };
    if (std::ranges::any_of(found, is_kin)) continue;
    for (const PieceId piece : account->disputed()) found.push_back(dispute_of(*account, piece));
  }
  return found;
}

std::string Evidence::plan_name(const Account& account) const {
  const bool rival = std::ranges::any_of(
      accounts_of(account.id.problem),
      [&](const Account* other) { return other != &account && other->id.plan == account.id.plan; });
  return rival ? account.engine->versioned_name() : account.id.plan;
}

}  // namespace nqueens::checkpoint

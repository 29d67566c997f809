#include "parallel/evidence/evidence.hpp"

#include <algorithm>
#include <cassert>

namespace nqueens::checkpoint {
namespace {

void apply(const Discard& discard, Source& source) {
  if (discard.applies_to(source.header)) source.discards.push_back(discard);
}

}  // namespace

Account& Evidence::account_for(const Problem& problem, const Engine& engine) {
  assert(engine.can(kPlan) && engine.takes(problem));
  auto& plans = accounts_[problem];
  const Engine* const key = &earliest_alike(engine, problem, engines_);
  const auto known = plans.find(key);
  if (known == plans.end())
    return plans.try_emplace(key, Scheme(problem, engine).id(), engine).first->second;
  Account& account = known->second;
  if (engine.plan_version > account.id.plan_version) {
    account.engine = &engine;
    account.id.plan_version = engine.plan_version;
  }
  return account;
}

Source& Evidence::source_for(Account& account, const std::string& file) {
  const auto [place, is_new] = account.sources.try_emplace(file);
  Source& source = place->second;
  if (!is_new) return source;
  source.header.file = file;
  by_file_.emplace(file, &source);
  for (auto [at, end] = discards_.equal_range(file); at != end; ++at) apply(at->second, source);
  return source;
}

Source& Evidence::add_file(Account& account, const Header& header, const Location& location,
                           bool named_as_audit) {
  Source& source = source_for(account, header.file);
  source.named_as_audit = source.named_as_audit || named_as_audit;
  source.checkpoints.insert(location.checkpoint);
  source.folders.insert(location.folders.begin(), location.folders.end());
  if (std::exchange(source.present, true)) return source;

  source.header = header;
  for (const Discard& failure : failures_) apply(failure, source);
  if (header.method == Method::kRecord) {
    records_.push_back(&source);
    for (const auto& [file, discard] : discards_) apply(discard, source);
  }
  if (header.method == Method::kUnstated) {
    Source* const first = first_of_run_.try_emplace(header.run, &source).first->second;
    if (first != &source) first->shares_run = source.shares_run = true;
  }
  return source;
}

void Evidence::add_receipt(Account& account, Source& source, const Receipt& receipt,
                           Account::Place place) {
  assert(receipt.piece < account.id.pieces);
  account.enter(source, receipt, place);
  if (!receipt.against) return;
  Source& quoted = source_for(account, receipt.against->file);
  if (!quoted.present) quoted.header.site.host = receipt.against->host;
  account.enter(quoted, {receipt.piece, receipt.against->value},
                {place.location, receipt.against->host, place.line}, &source);
}

void Evidence::add_failure(const Discard& failure) {
  if (std::ranges::count(failures_, failure.file, &Discard::file) != 0) return;
  failures_.push_back(failure);
  for (const auto& [file, source] : by_file_) apply(failure, *source);
}

void Evidence::add_discard(const Discard& discard) {
  if (discard.is_failed_self_test()) add_failure(discard);
  discards_.emplace(discard.file, discard);
  for (auto [at, end] = by_file_.equal_range(discard.file); at != end; ++at)
    apply(discard, *at->second);
  for (Source* record : records_) apply(discard, *record);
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
  for (const auto& [engine, account] : accounts_.at(problem)) {
    if (account.has_work() || !account.disputed().empty()) found.push_back(&account);
  }
  return found;
}

const Account* Evidence::find(const Problem& problem, const Engine& engine) const {
  const auto plans = accounts_.find(problem);
  if (plans == accounts_.end()) return nullptr;
  const auto account = plans->second.find(&earliest_alike(engine, problem, engines_));
  return account != plans->second.end() ? &account->second : nullptr;
}

std::vector<Dispute> Evidence::disputes(const Problem& problem) const {
  std::vector<Dispute> found;
  for (const Account* account : accounts_of(problem)) {
    for (const PieceId piece : account->disputed()) found.push_back(dispute_of(*account, piece));
  }
  return found;
}

std::string Evidence::plan_name(const Account& account) const {
  const bool has_rival = std::ranges::any_of(
      accounts_of(account.id.problem),
      [&](const Account* other) { return other != &account && other->id.plan == account.id.plan; });
  return has_rival ? account.engine->versioned_name() : account.id.plan;
}

}  // namespace nqueens::checkpoint

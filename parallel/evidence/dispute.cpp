#include "parallel/evidence/dispute.hpp"

#include <algorithm>
#include <cassert>
#include <set>

namespace nqueens::checkpoint {
namespace {

Testimony::Kind kind_of_testimony(const Entry& entry) {
  using Kind = Testimony::Kind;
  if (entry.quoted_by != nullptr) return Kind::kQuoted;
  const Method method = entry.source().method();
  if (method == Method::kAudit) return entry.line == 0 ? Kind::kThisAudit : Kind::kSavedAudit;
  return method == Method::kRecord ? Kind::kRecord : Kind::kRun;
}

Testimony testimony_of(const Entry& entry) {
  return {.kind = kind_of_testimony(entry),
          .value = entry.value,
          .file = entry.source().header.file,
          .host = entry.copy->host,
          .path = entry.copy->path,
          .line = entry.line,
          .checkpoint = entry.copy->checkpoint};
}

bool is_recorded(const Entry* entry) {
  return entry->quoted_by == nullptr && entry->source().is_work();
}

/// How many have given a value. Audits weigh more than any number of other files.
struct Support {
  int audits = 0;
  int files = 0;

  auto operator<=>(const Support&) const = default;
};

Support support_for(Count value, const std::vector<const Entry*>& entries) {
  Support support;
  for (const Entry* entry : entries) {
    if (entry->value != value) continue;
    ++support.files;
    if (entry->quoted_by == nullptr && !entry->source().is_work()) ++support.audits;
  }
  return support;
}

std::string in_words(const Testimony& testimony) {
  const std::string value = to_string(testimony.value);
  const std::string host = testimony.host.empty() ? "" : " (host " + testimony.host + ")";
  const std::string place = testimony.path + ":" + std::to_string(testimony.line) + host;
  switch (testimony.kind) {
    case Testimony::Kind::kQuoted:
      return value + " in the file " + testimony.file + host + ", which is not here";
    case Testimony::Kind::kThisAudit:
      return value + " by this audit";
    case Testimony::Kind::kSavedAudit:
      return value + " in the saved audit " + place;
    default:
      return value + " in " + place;
  }
}

std::string describe(const Dispute& dispute) {
  return "piece " + std::to_string(dispute.piece) + " of " + name_of(dispute.problem) + " is " +
         in_words(dispute.suspect) + " but " + in_words(dispute.trusted);
}

std::string how_many(std::size_t disputes) {
  return disputes > 1 ? std::to_string(disputes) + " pieces are disputed; " : "";
}

}  // namespace

Dispute dispute_of(const Account& account, PieceId piece) {
  const std::vector<const Entry*> entries = account.values_of(piece);
  const auto support = [&](const Entry* entry) { return support_for(entry->value, entries); };
  const Entry* const trusted = std::ranges::max(entries, {}, support);
  const auto suspect =
      std::ranges::find_if(entries, [&](const Entry* one) { return one->value != trusted->value; });
  assert(suspect != entries.end());

  std::set<Count> recorded;
  std::set<std::string> checkpoints;
  for (const Entry* entry : entries) {
    if (!is_recorded(entry)) continue;
    recorded.insert(entry->value);
    checkpoints.insert(entry->copy->checkpoint);
  }
  if (checkpoints.empty()) checkpoints.insert((*suspect)->copy->checkpoint);
  return {.problem = account.id.problem,
          .piece = piece,
          .suspect = testimony_of(**suspect),
          .trusted = testimony_of(*trusted),
          .is_decided = support(trusted).audits > 0 && support(trusted) != support(*suspect),
          .is_between_runs = recorded.size() > 1,
          .is_counted = !recorded.empty(),
          .checkpoints = {checkpoints.begin(), checkpoints.end()}};
}

Disputed::Disputed(Dispute first, std::size_t disputes)
    : CheckFailed(how_many(disputes) + describe(first)), dispute(std::move(first)) {}

}  // namespace nqueens::checkpoint

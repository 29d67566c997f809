#include "parallel/evidence/account.hpp"

#include <algorithm>

namespace nqueens::checkpoint {
namespace {

bool all_agree(const std::vector<const Entry*>& entries) {
  return std::ranges::all_of(
      entries, [&](const Entry* entry) { return entry->value == entries.front()->value; });
}

}  // namespace

// Release 1.0 wrote no fingerprint and saved no audit. Release 1.1 named a run's first file after
// the run, and gave an audit no shard.
Method Source::method() const {
  if (header.method != Method::kUnstated) return header.method;
  const bool is_run = !named_as_audit || shares_run || header.scheme.fingerprint.empty() ||
                      header.file == header.run || header.shards.of != 0;
  return is_run ? Method::kCount : Method::kAudit;
}

bool Source::is_set_aside(PieceId piece) const {
  return std::ranges::any_of(discards, [&](const Discard& one) { return one.covers(piece); });
}

void Account::enter(Source& source, const Receipt& receipt, Place place, const Source* quoted_by) {
  if (source.number == 0) source.number = ++numbered_;
  const std::pair key{receipt.piece, source.number};
  bool is_new_piece = quoted_by == nullptr;
  for (auto [own, end] = entries_.equal_range(key); own != end; ++own) {
    if (own->second.quoted_by != quoted_by) continue;
    if (own->second.value == receipt.value) return;
    is_new_piece = false;
  }
  // Until a piece is contested all its values are equal, so it is enough to compare with the first.
  const auto [first, end] = entries_of(receipt.piece);
  if (first != end && first->second.value != receipt.value) contested_.insert(receipt.piece);

  const Location& location = place.location;
  auto copy = std::ranges::find(source.copies, location.path, &Copy::path);
  if (copy == source.copies.end())
    copy = source.copies.insert(copy, {&source, location.path, place.host, location.checkpoint});
  entries_.emplace(
      key, Entry{receipt.value, &*copy, quoted_by, static_cast<float>(receipt.cpu_seconds),
                 static_cast<float>(receipt.elapsed), static_cast<std::uint32_t>(place.line)});
  if (!is_new_piece) return;
  ++source.receipts;
  source.cpu_seconds += receipt.cpu_seconds;
  source.gpu_seconds += receipt.gpu_seconds;
  source.elapsed = std::max(source.elapsed, receipt.elapsed);
}

const Entry* Account::counted(PieceId piece) const {
  for (const auto& [key, entry] : entries_of(piece)) {
    if (is_recording(piece, entry)) return &entry;
  }
  return nullptr;
}

// Says whether a value still counts. One that is known only because an audit quotes it counts until
// some run has recorded the piece again. The audit is then compared with that run instead.
bool Account::stands(PieceId piece, const Entry& entry) const {
  if (entry.source().is_set_aside(piece)) return false;
  if (entry.quoted_by == nullptr) return true;
  return !entry.quoted_by->is_set_aside(piece) && counted(piece) == nullptr;
}

std::vector<const Entry*> Account::values_of(PieceId piece) const {
  std::vector<const Entry*> values;
  for (const auto& [key, entry] : entries_of(piece)) {
    if (stands(piece, entry)) values.push_back(&entry);
  }
  return values;
}

std::size_t Account::done() const {
  std::size_t pieces = 0;
  for_each_piece([&](PieceId, const Entry&) { ++pieces; });
  return pieces;
}

bool Account::has_work() const {
  return std::ranges::any_of(sources, [](const auto& entry) { return entry.second.is_work(); });
}

// No run computes a piece twice, so two files of one run that hold the same piece are copies.
std::size_t Account::computations_of(PieceId piece, Method method) const {
  const std::vector<const Entry*> values = values_of(piece);
  if (values.size() < 2 || !all_agree(values) || counted(piece) == nullptr) return 0;
  std::set<std::string_view> runs;
  for (const Entry* entry : values) {
    if (entry->source().method() == method) runs.insert(entry->source().header.run);
  }
  return runs.size();
}

bool Account::is_repeated(PieceId piece) const {
  return computations_of(piece, Method::kCount) > 1;
}

bool Account::is_audited(PieceId piece) const { return computations_of(piece, Method::kAudit) > 0; }

Account::Confirmed Account::confirmed() const {
  Confirmed pieces;
  for_each_piece([&](PieceId piece, const Entry&) {
    const bool repeated = is_repeated(piece);
    const bool audited = is_audited(piece);
    pieces.repeated += repeated ? 1 : 0;
    pieces.audited += audited ? 1 : 0;
    pieces.either += repeated || audited ? 1 : 0;
  });
  return pieces;
}

std::vector<PieceId> Account::disputed() const {
  std::vector<PieceId> pieces;
  for (const PieceId piece : contested_) {
    if (!all_agree(values_of(piece))) pieces.push_back(piece);
  }
  return pieces;
}

std::map<std::string, std::size_t> Account::set_aside() const {
  std::set<std::pair<const Source*, PieceId>> lapsed;
  for_each_entry([&](PieceId piece, const Entry& entry) {
    if (!stands(piece, entry)) lapsed.emplace(&entry.source(), piece);
  });
  for_each_entry([&](PieceId piece, const Entry& entry) {
    if (!lapsed.empty() && stands(piece, entry)) lapsed.erase({&entry.source(), piece});
  });
  std::map<std::string, std::size_t> pieces;
  for (const auto& [source, piece] : lapsed) ++pieces[source->header.file];
  return pieces;
}

}  // namespace nqueens::checkpoint

#include "parallel/checkpoint/discard.hpp"

#include "parallel/checkpoint/journal.hpp"

namespace nqueens::checkpoint {
namespace {

/// The sum of the record that could have been made while the chosen files counted, if any could.
std::optional<Count> sum_with(const Account& account,
                              const std::map<const Source*, std::size_t>& chosen) {
  std::map<PieceId, Count> values;
  account.for_each_recording([&](PieceId piece, const Entry& entry) {
    if (chosen.contains(&entry.source()) || !values.contains(piece)) values[piece] = entry.value;
  });
  Count sum;
  for (const auto& [piece, value] : values) sum += value;
  return values.size() == account.id.pieces ? std::optional(sum) : std::nullopt;
}

}  // namespace

std::vector<Discarded> discard(const std::filesystem::path& folder, const Discard& wanted,
                               const std::string& host, const Resources& resources) {
  const Reader reader = read_existing({folder}, resources);
  if (!is_directory(folder)) throw std::invalid_argument(folder.string() + " is not a folder");
  std::vector<Discarded> all;
  std::vector<Discard> discards;
  std::size_t pieces = 0;
  for (const Account* account : reader.evidence().accounts()) {
    std::map<const Source*, std::size_t> chosen;  // with the pieces that they lose
    for (const auto& [file, source] : account->sources) {
      if ((wanted.file.empty() || file == wanted.file) &&
          (host.empty() || source.header.site.host == host))
        chosen[&source];
    }
    std::set<std::pair<const Source*, PieceId>> lost;
    account->for_each_entry([&](PieceId piece, const Entry& entry) {
      if (chosen.contains(&entry.source()) && wanted.covers(piece) &&
          lost.emplace(&entry.source(), piece).second)
        ++chosen[&entry.source()];
    });
    const auto sum = lost.empty() ? std::nullopt : sum_with(*account, chosen);
    for (const auto& [file, source] : account->sources) {
      if (!chosen.contains(&source)) continue;
      const bool was_counted = sum && source.is_work() && chosen[&source] != 0;
      discards.push_back({file, wanted.first, wanted.last,
                          was_counted ? account->id.fingerprint : "", sum.value_or(0)});
      pieces += all.emplace_back(Discarded{file, source.header.site.host, chosen[&source]}).pieces;
    }
  }
  const std::string whose = (wanted.file.empty() ? "" : " " + in_quotes(wanted.file)) +
                            (host.empty() ? "" : " of the host " + in_quotes(host));
  if (all.empty()) {
    throw std::invalid_argument(folder.string() + " has no file" + whose +
                                "; nqueens status lists the files and their hosts");
  }
  if (pieces == 0 && wanted.last != Discard().last)
    throw std::invalid_argument("no file" + whose + " has recorded any of those pieces");
  write_discards(folder, discards);
  return all;
}

}  // namespace nqueens::checkpoint

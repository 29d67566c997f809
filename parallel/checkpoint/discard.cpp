#include "parallel/checkpoint/discard.hpp"

#include "parallel/checkpoint/journal.hpp"

namespace nqueens::checkpoint {
namespace {

bool matches(const Source& source, const Unwanted& unwanted) {
  return (unwanted.file.empty() || source.header.file == unwanted.file) &&
         (unwanted.host.empty() || source.header.site.host == unwanted.host);
}

/// Returns how many pieces of each source a discard like this one would cover.
std::map<const Source*, std::size_t> pieces_covered(const Account& account, const Discard& like) {
  std::set<std::pair<const Source*, PieceId>> seen;
  std::map<const Source*, std::size_t> pieces;
  account.for_each_entry([&](PieceId piece, const Entry& entry) {
    if (like.covers(piece) && seen.emplace(&entry.source(), piece).second)
      ++pieces[&entry.source()];
  });
  return pieces;
}

std::string in_words(const Unwanted& unwanted) {
  std::string text = "file";
  if (!unwanted.file.empty()) text += " " + in_quotes(unwanted.file);
  if (!unwanted.host.empty()) text += " of the host " + in_quotes(unwanted.host);
  return text;
}

}  // namespace

std::vector<Discarded> discard(const std::filesystem::path& folder, const Unwanted& unwanted,
                               const Resources& resources) {
  const Reader reader = read_existing({folder}, resources);
  if (!is_directory(folder)) throw std::invalid_argument(folder.string() + " is not a folder");
  Discard model;
  if (unwanted.pieces) std::tie(model.first, model.last) = *unwanted.pieces;

  // A subfolder can be read alone, so each folder that holds a file gets its discard too.
  std::map<std::filesystem::path, std::vector<Discard>> by_folder;
  std::vector<Discarded> all;
  std::size_t pieces = 0;
  for (const Account* account : reader.evidence().accounts()) {
    auto covered = pieces_covered(*account, model);
    for (const auto& [file, source] : account->sources) {
      if (!matches(source, unwanted)) continue;
      Discard one = model;
      one.file = file;
      one.fingerprint = account->id.fingerprint;
      one.of_audit = source.present && !source.is_work();
      std::set<std::filesystem::path> folders{canonical(folder)};
      for (const std::string& own : source.folders) folders.insert(std::filesystem::canonical(own));
      for (const auto& own : folders) by_folder[own].push_back(one);
      all.push_back({file, source.header.site.host, covered[&source], one.of_audit});
      pieces += covered[&source];
    }
  }
  if (all.empty()) {
    throw std::invalid_argument(folder.string() + " has no " + in_words(unwanted) +
                                "; its status lists the files and their hosts");
  }
  if (pieces == 0 && unwanted.pieces)
    throw std::invalid_argument("no " + in_words(unwanted) + " has recorded any of those pieces");
  for (const auto& [own, discards] : by_folder) write_discards(own, discards);
  return all;
}

}  // namespace nqueens::checkpoint

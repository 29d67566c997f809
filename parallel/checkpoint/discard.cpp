#include "parallel/checkpoint/discard.hpp"

#include "parallel/checkpoint/journal.hpp"

namespace nqueens::checkpoint {

std::vector<Discarded> discard(const std::filesystem::path& folder, const Discard& wanted,
                               const std::string& host, const Resources& resources) {
  Reader reader = read_existing({folder}, resources);
  if (!is_directory(folder)) throw std::invalid_argument(folder.string() + " is not a folder");
  std::vector<Discarded> all;
  std::vector<Discard> discards;
  std::size_t pieces = 0;
  for (const Account* account : reader.evidence().accounts()) {
    for (const auto& [file, source] : account->sources) {
      if ((!wanted.file.empty() && file != wanted.file) ||
          (!host.empty() && source.header.site.host != host))
        continue;
      const Discard one{file, wanted.first, wanted.last};
      discards.push_back(one);
      pieces += all.emplace_back(Discarded{file, source.header.site.host, account->pieces_in(one)})
                    .pieces;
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

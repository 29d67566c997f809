#include "parallel/evidence/account.hpp"

#include <algorithm>

namespace nqueens::checkpoint {

std::uint32_t Account::add_source(const Header& header, const std::string& path) {
  const auto [known, is_new] = source_of_file.try_emplace(header.file, sources.size());
  if (is_new) sources.push_back({path, header});
  return known->second;
}

bool Account::enter(const Record& record, std::uint32_t source, const std::string& path,
                    const std::string& host, std::size_t line) {
  const auto [place, is_new] =
      entries.try_emplace(record.piece, Entry{record.value, static_cast<float>(record.cpu_seconds),
                                              static_cast<float>(record.elapsed), source,
                                              static_cast<std::uint32_t>(line)});
  const Entry& first = place->second;
  if (first.value != record.value) {
    const auto describe = [](Count value, const std::string& file, std::size_t number,
                             const std::string& by) {
      return to_string(value) + " in " + file + ":" + std::to_string(number) + " (host " + by + ")";
    };
    const Source& other = sources[first.source];
    throw CheckFailed("piece " + std::to_string(record.piece) +
                      " of N=" + std::to_string(id.problem.size()) + " is " +
                      describe(first.value, other.path, first.line, other.header.site.host) +
                      " but " + describe(record.value, path, line, host) +
                      "; remove the wrong file, or both, and count again");
  }
  if (is_new || (first.source != source && repeats.emplace(record.piece, source).second)) {
    Source& own = sources[source];
    if (own.path != path) own.path = path;
    ++own.records;
    own.cpu_seconds += record.cpu_seconds;
    own.elapsed = std::max(own.elapsed, record.elapsed);
  }
  return is_new;
}

bool Account::is_audited(PieceId piece) const {
  return audits.contains(piece) && entries.contains(piece) &&
         audits.at(piece) == entries.at(piece).value;
}

std::size_t Account::audited() const {
  return std::ranges::count_if(audits, [&](const auto& audit) { return is_audited(audit.first); });
}

std::size_t Account::repeated() const {
  std::size_t pieces = 0;
  for (auto at = repeats.begin(); at != repeats.end(); at = repeats.lower_bound({at->first + 1, 0}))
    ++pieces;
  return pieces;
}

}  // namespace nqueens::checkpoint

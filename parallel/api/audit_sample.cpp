#include "parallel/api/audit_sample.hpp"

#include <algorithm>
#include <cmath>

namespace nqueens {

// Each piece arrives after a random time, at a rate that is its cost. The order of arrival is then
// a draw without replacement.
std::vector<Pick> pick_sample(const checkpoint::Evidence& evidence, const AuditRequest& request,
                              std::size_t& audited_before) {
  const std::size_t first = request.piece.value_or(0);
  const std::size_t last = request.piece ? request.last_piece.value_or(first) : SIZE_MAX;
  Random random(request.seed);
  std::vector<Pick> sample;
  std::vector<std::vector<std::pair<double, Pick>>> by_file;
  for (const checkpoint::Account* account : evidence.accounts()) {
    const auto plan = account->scheme().plan;
    const std::vector<PieceId> disputed = account->disputed();
    std::map<const checkpoint::Source*, std::size_t> places;  // in the order of their first pieces
    std::optional<PieceId> seen;
    account->for_each_recording([&](PieceId piece, const checkpoint::Entry& entry) {
      const bool is_in_range = first <= piece && piece <= last;
      const bool is_of_host = request.host.empty() || entry.copy->host == request.host;
      if (!is_in_range || !is_of_host || piece == seen) return;
      seen = piece;
      const bool audited = account->is_audited(piece);
      audited_before += audited ? 1 : 0;
      if (audited && !request.piece) return;
      if (std::ranges::binary_search(disputed, piece))
        return sample.push_back({account, piece, &entry});
      const auto [place, is_new] = places.try_emplace(&entry.source(), by_file.size());
      if (is_new) by_file.emplace_back();
      const double arrival = -std::log1p(-0x1p-53 * (random() >> 11)) / plan->effort(piece);
      by_file[place->second].emplace_back(arrival, Pick{account, piece, &entry});
    });
  }
  std::ranges::shuffle(by_file, random);
  for (auto& picks : by_file) std::ranges::sort(picks, {}, &std::pair<double, Pick>::first);
  for (std::size_t turn = 0; !by_file.empty() && sample.size() < request.sample; ++turn) {
    std::erase_if(by_file, [&](const auto& picks) { return picks.size() == turn; });
    for (const auto& picks : by_file) sample.push_back(picks[turn].second);
  }
  sample.resize(std::min(sample.size(), request.sample));
  return sample;
}

}  // namespace nqueens

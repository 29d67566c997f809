#include "parallel/evidence/shards.hpp"

#include <algorithm>
#include <cassert>
#include <map>
#include <stdexcept>

namespace nqueens::checkpoint {

int shard_of(PieceId piece, int shards) {
  assert(shards > 0);
  const auto count = static_cast<std::uint64_t>(shards);
  std::uint64_t scrambled = piece / count * 0x9E3779B97F4A7C15;
  scrambled = (scrambled ^ scrambled >> 32) * 0x9E3779B97F4A7C15 >> 32;
  return static_cast<int>((piece + scrambled) % count) + 1;
}

Shards Shards::of_batch(const Batch& batch) {
  if (batch.shard == 0 && batch.shards == 0 && batch.more_shards.empty()) return {};
  if (batch.checkpoint.empty()) throw std::invalid_argument("a shard needs a checkpoint");
  Shards shards{batch.shards, {{batch.shard, batch.shard}}};
  for (const auto& range : batch.more_shards) {
    if (range.first - 1L == shards.ranges.back().second && range.first <= range.second) {
      shards.ranges.back().second = range.second;
    } else {
      shards.ranges.push_back(range);
    }
  }
  if (shards.ranges.size() > kMostRanges)
    throw std::invalid_argument("a run takes at most " + std::to_string(kMostRanges) +
                                " ranges of shards");
  for (const auto& [first, last] : shards.ranges) {
    if (first < 1 || first > last || last > shards.of)
      throw std::invalid_argument("shard " + shards.text() + " is not I/K with I from 1 to K");
  }
  return shards;
}

void Shards::apply_to(Batch& batch) const {
  batch.shards = of;
  batch.shard = first();
  batch.more_shards = ranges;
  if (ranges.empty()) return;
  // A batch names its first shard apart from the rest.
  std::pair<int, int>& first_range = batch.more_shards.front();
  if (first_range.first == first_range.second) {
    batch.more_shards.erase(batch.more_shards.begin());
  } else {
    ++first_range.first;
  }
}

std::vector<Shards> joined(const std::set<Shards>& all) {
  std::map<int, std::set<std::pair<int, int>>> ranges_by_division;
  for (const Shards& shards : all) {
    if (shards.of == 0) return {};
    ranges_by_division[shards.of].insert(shards.ranges.begin(), shards.ranges.end());
  }
  std::vector<Shards> runs;
  for (const auto& [of, ranges] : ranges_by_division) {
    for (const auto& [first, last] : ranges) {
      const bool same_division = !runs.empty() && runs.back().of == of;
      if (same_division && first - 1 <= runs.back().ranges.back().second) {
        int& end = runs.back().ranges.back().second;
        end = std::max(end, last);
      } else if (same_division && runs.back().ranges.size() + 1 < Shards::kMostRanges) {
        runs.back().ranges.emplace_back(first, last);
      } else {
        runs.push_back({of, {{first, last}}});
      }
    }
  }
  const auto has_all = [](const Shards& one) { return one.ranges.front() == std::pair(1, one.of); };
  if (std::ranges::any_of(runs, has_all)) return {};
  return runs;
}

bool Shards::has_shard(int shard) const {
  return std::ranges::any_of(
      ranges, [&](auto range) { return range.first <= shard && shard <= range.second; });
}

std::string Shards::text() const {
  std::string text;
  for (const auto& [first, last] : ranges) {
    text.append(text.empty() ? "" : ",").append(std::to_string(first));
    if (last != first) text.append("-").append(std::to_string(last));
  }
  return text + "/" + std::to_string(of);
}

}  // namespace nqueens::checkpoint

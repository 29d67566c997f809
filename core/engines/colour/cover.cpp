#include "core/engines/colour/cover.hpp"

#include <algorithm>
#include <cassert>
#include <cstdlib>
#include <limits>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

namespace nqueens::colour {
namespace {

constexpr std::size_t kNone = std::numeric_limits<std::size_t>::max();

int off_centre(int row, int n) { return std::abs(2 * row - n + 1); }

bool is_within(Mask rows, Mask member) { return (rows & ~member) == 0; }

/// Chooses lists one at a time, each time the one that serves the most sets not yet served. The
/// best covers known consist of all the lists within each of a few disjoint groups of rows. So
/// lists within `group` are preferred, then those with no row of `avoided`, and then those with
/// central rows.
std::vector<Mask> choose_lists(std::span<const Mask> family, Mask group, Mask avoided, int n) {
  std::map<Mask, int> serves;
  const auto tally = [&](Mask member, int change) {
    for (const int first : Bits(member)) {
      for (const int second : Bits(member & first_bits(first))) {
        serves[member ^ bit(first) ^ bit(second)] += change;
      }
    }
  };
  const auto merit = [&](const std::pair<const Mask, int>& list) {
    const auto [rows, served] = list;
    int spread = 0;
    for (const int row : Bits(rows)) spread += off_centre(row, n);
    return std::tuple(served > 0 && is_within(rows, group), served, (rows & avoided) == 0, -spread);
  };
  std::vector<Mask> members(family.begin(), family.end()), lists;
  std::span<Mask> left = members;
  for (const Mask member : left) tally(member, 1);
  while (!left.empty()) {
    lists.push_back(std::ranges::max_element(serves, {}, merit)->first);
    const auto served = std::partition(
        left.begin(), left.end(), [&](Mask member) { return !is_within(lists.back(), member); });
    for (const Mask member : std::span(served, left.end())) tally(member, -1);
    left = {left.begin(), served};
  }
  return lists;
}

/// Assigns each set of the family to one list that can serve it. This is a bipartite matching, in
/// which a list is given room for one more pass only when no other way is left.
class Assignment {
 public:
  Assignment(std::span<const Mask> family, std::span<const Mask> lists, std::size_t pass)
      : family_(family), lists_(lists), room_(lists.size(), pass), owner_(family.size(), kNone) {
    for (;;) {
      std::vector<int> wanted(lists.size());
      for (std::size_t member = 0; member < family.size(); ++member) {
        tried_.assign(lists.size(), false);
        if (owner_[member] != kNone || seat(member)) continue;
        for (std::size_t list = 0; list < lists.size(); ++list) {
          wanted[list] += is_within(lists[list], family[member]) ? 1 : 0;
        }
      }
      const auto most = std::ranges::max_element(wanted);
      if (*most == 0) return;
      room_[most - wanted.begin()] += pass;
    }
  }

  [[nodiscard]] std::size_t owner(std::size_t member) const { return owner_[member]; }

 private:
  bool seat(std::size_t member) {
    for (std::size_t list = 0; list < lists_.size(); ++list) {
      if (tried_[list] || !is_within(lists_[list], family_[member])) continue;
      tried_[list] = true;
      for (std::size_t other = 0; other < owner_.size() && room_[list] == 0; ++other) {
        if (owner_[other] == list && seat(other)) ++room_[list];
      }
      if (room_[list] == 0) continue;
      --room_[list];
      owner_[member] = list;
      return true;
    }
    return false;
  }

  std::span<const Mask> family_, lists_;
  std::vector<std::size_t> room_, owner_;
  std::vector<bool> tried_;
};

bool fits(const Pass& pass, Mask rows, PassLimits limits) {
  for (const RowPair& pair : pass) rows |= bit(pair.first) | bit(pair.second);
  const int first = std::countr_zero(rows), last = static_cast<int>(std::bit_width(rows)) - 1;
  for (const int row : Bits(rows)) {
    if (std::min(row - first, last - row) >= limits.reach) return false;
  }
  return pass.size() < limits.pairs;
}

struct Leaf {
  Mask rows;
  std::vector<Pass> passes{};
};

std::vector<Leaf> leaves_of(std::span<const Mask> family, std::span<const Mask> lists,
                            PassLimits limits) {
  std::vector<Leaf> leaves;
  for (const Mask rows : lists) leaves.push_back({rows});
  const Assignment assignment(family, lists, limits.pairs);
  for (std::size_t member = 0; member < family.size(); ++member) {
    auto& [rows, passes] = leaves[assignment.owner(member)];
    const Mask two = family[member] ^ rows;
    auto pass = std::ranges::find_if(passes, [&](const Pass& p) { return fits(p, two, limits); });
    if (pass == passes.end()) pass = passes.emplace(pass);
    pass->push_back({std::countr_zero(two), std::countr_zero(two & (two - 1)), member});
  }
  std::erase_if(leaves, [](const Leaf& leaf) { return leaf.passes.empty(); });
  return leaves;
}

/// Builds the tree of lists below `node`, and returns a model of its cost. Each branch adds the row
/// that the most leaves still lack. In the model, making a list costs as much as one pass over it,
/// and a list is longer the further its rows are from the centre; both come from a profile at N=28.
/// It uses integers, so that every compiler builds the same tree.
int grow(Cover& node, std::span<Leaf> leaves, int n, int length) {
  if (leaves.front().rows == 0) {
    node.passes = std::move(leaves.front().passes);
    return length * static_cast<int>(node.passes.size());
  }
  int cost = 0;
  while (!leaves.empty()) {
    const int row = std::ranges::max(centre_first(first_bits(n), n), {}, [&](int candidate) {
      return std::ranges::count_if(leaves, [&](const Leaf& l) { return has(l.rows, candidate); });
    });
    const auto others = std::stable_partition(
        leaves.begin(), leaves.end(), [&](const Leaf& leaf) { return has(leaf.rows, row); });
    const std::span holders(leaves.begin(), others);
    for (Leaf& leaf : holders) leaf.rows ^= bit(row);
    const int longer = length * (2 * off_centre(row, n) + n) / (5 * n / 2);
    cost += length + grow(node.children.emplace_back(Cover{row}), holders, n, longer);
    leaves = leaves.subspan(holders.size());
  }
  return cost;
}

}  // namespace

std::vector<int> centre_first(Mask rows, int n) {
  std::vector<int> order;
  for (const int row : Bits(rows)) order.push_back(row);
  std::ranges::sort(order, {}, [&](int row) { return std::pair(off_centre(row, n), row); });
  return order;
}

Cover cover_of(std::span<const Mask> family, int n, PassLimits limits) {
  assert(!family.empty() && std::popcount(family.front()) >= 2);
  constexpr int kRootLength = 1 << 12;
  Cover best;
  int least = std::numeric_limits<int>::max();
  Mask group = 0;
  const Mask all_rows = std::reduce(family.begin(), family.end(), Mask{0}, std::bit_or());
  for (const int row : centre_first(all_rows, n)) {
    for (const Mask avoided : {group, Mask{0}, bit(row)}) {
      std::vector<Leaf> leaves = leaves_of(family, choose_lists(family, group, avoided, n), limits);
      Cover cover;
      const int cost = grow(cover, leaves, n, kRootLength);
      if (cost < least) {
        least = cost;
        best = std::move(cover);
      }
    }
    group |= bit(row);
  }
  return best;
}

std::pair<std::vector<int>, const Cover*> Covers::of(std::span<const Mask> tails, int n) {
  std::vector<Mask> family(tails.begin(), tails.end());
  std::vector<int> trunk =
      centre_first(std::reduce(family.begin(), family.end(), ~Mask{0}, std::bit_and()), n);
  trunk.resize(std::min<std::size_t>(trunk.size(), std::popcount(family.front()) - 2));
  for (Mask& member : family) {
    for (const int row : trunk) member ^= bit(row);
  }
  auto cover = known_.find(family);
  if (cover == known_.end()) cover = known_.emplace(family, cover_of(family, n, limits_)).first;
  return {trunk, &cover->second};
}

}  // namespace nqueens::colour

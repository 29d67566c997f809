#include "core/engines/colour/ring.hpp"

#include <algorithm>
#include <cmath>

#include "core/engines/colour/chain.hpp"
#include "core/engines/colour/recount.hpp"

namespace nqueens::colour {
namespace {

/// A solution weighs this over the number of its images that tie, which is at most 8.
constexpr unsigned kWholeClass = 840;

/// The number of ties reported for a side that outranks the box's own. It is so negative that any
/// sum with it is too, and the solution then has no weight.
constexpr int kBeaten = -8;

/// The tile is rows 0 to `edge` and n - `edge` to n. From N=22 an edge of 7 is a tenth faster than
/// one of 6. Below that it would leave too few units for a server's threads. An edge of 8 is
/// another tenth faster at N=30, but needs 1.3 GB for each thread.
int edge_of_tile(int n) { return std::clamp(n / 2 - 3, 0, n < 22 ? 6 : 7); }

/// A rank reads only the middle of a side. It leaves out this many lines at the start, and one
/// fewer at the end. Reading more would need the colours of more tile rows, and is a quarter
/// slower.
int lines_before_middle(int n) { return edge_of_tile(n) / 2 + 1; }

/// The black even columns on the board of a cut.
OddSet evens_at(int cut, OddSet black, int n) {
  const int half = n / 2, by = (cut + 1) / 2 % half;
  const OddSet turned = (black >> by | black << (half - by)) & first_bits(half);
  return cut % 2 == 0 ? turned : reversed(turned, half);
}

/// The least pattern of each bracelet in which black has at most half of the columns.
std::vector<OddSet> bracelets_of(int n) {
  std::vector<OddSet> bracelets;
  for (int size = 0; 4 * size <= n; ++size) {
    for (const OddSet black : subsets(first_bits(n / 2), size)) {
      int cut = 1;
      while (cut < n && black <= evens_at(cut, black, n)) ++cut;
      if (cut == n) bracelets.push_back(black);
    }
  }
  return bracelets;
}

/// Ranks the patterns that the middle of a side can have, giving central lines the most influence.
/// A rank then changes little when its side slides by a column. The highest rank also puts white's
/// tail on central rows, where its lists are short.
std::vector<int> ranks_of_middles(int width) {
  std::vector<std::pair<int, Mask>> keys;
  for (Mask white = 0; white < bit(width); ++white) {
    int height = 0;
    for (const int i : Bits(white)) height += (i + 1) * (width - i);
    keys.emplace_back(height, std::min(white, reversed(white, width)));
  }
  std::vector sorted = keys;
  std::ranges::sort(sorted);
  std::vector<int> ranks;
  ranks.reserve(keys.size());
  for (const auto& key : keys)
    ranks.push_back(std::ranges::upper_bound(sorted, key) - sorted.begin());
  return ranks;
}

/// A share of 0 gives one window, and one set of odd rows in each round. A share of 1 gives all
/// that helps.
Capacity ring_capacity_at(int n, double share) {
  Capacity capacity = lists_at(n, share);
  capacity.windows =
      n == kLargestBoard ? 1 : std::min(1 + static_cast<int>(10 * share), kMostWindows);
  const auto odd_sets = static_cast<std::size_t>(1 + share * (kMostOddSets - 1));
  capacity.entries = 2 * odd_sets * kMostEvenSets * longest_row(n, capacity.windows);
  return capacity;
}

// A schedule keeps a weight for each of its boxes and sets of columns.
std::size_t ring_bytes(int n, Capacity capacity) {
  const std::size_t weights = 32 * capacity.windows * longest_row(n, capacity.windows);
  return kernel_bytes(ring_frame(n, capacity.windows), capacity) +
         (capacity.entries + weights) * sizeof(std::uint32_t);
}

class RingCounter final : public UnitCounter {
 public:
  RingCounter(const RingPlan& plan, Simd simd, Capacity capacity)
      : plan_(plan), chain_(plan.size(), simd, capacity) {}

  Count count(UnitId id, const Stop& stop) override {
    const auto unit = plan_.unit(id);
    return unit ? chain_.count(*unit, stop) : 0;
  }

  Sample sample(UnitId id, Random& random, const Stop& stop) override {
    const auto unit = plan_.unit(id);
    return {.seconds = unit ? chain_.time(*unit, random, stop) : 0};
  }

  [[nodiscard]] Work work() const override { return chain_.work(); }

 private:
  const RingPlan& plan_;
  Chain chain_;
};

}  // namespace

Capacity ring_capacity_for(int n, std::size_t bytes) {
  return largest_capacity(std::bind_front(ring_capacity_at, n),
                          [&](Capacity capacity) { return ring_bytes(n, capacity) <= bytes; });
}

RingPlan::RingPlan(int n)
    : n_(n),
      low_(lines_before_middle(n)),
      width_(std::max(n / 2 + 1 - 2 * low_, 0)),
      core_(first_bits(n - edge_of_tile(n)) & ~first_bits(edge_of_tile(n) + 1)),
      given_rows_(core_ | first_bits(2 * width_) << (2 * low_ - 1)),
      ranks_(ranks_of_middles(width_)),
      bracelets_(bracelets_of(n)) {
  for (Mask pattern = 0; pattern < bit(std::popcount(core_)); ++pattern) {
    const Mask black = pattern << std::countr_zero(core_);
    if (black <= flipped(black, n)) cores_.push_back(black);
  }
  deal(bracelets_.size() * cores_.size());
}

// Counts the images that tie with the box's own rank, of the two that move this side to the place
// of the even rows. One of the two exchanges the colours. An image in which white has fewer queens
// always loses.
int RingPlan::ties_of(OddSet black_side, int black_lines, int own_rank) const {
  const int kept = rank(~black_side), exchanged = 4 * black_lines == n_ ? rank(black_side) : 0;
  if (std::max(kept, exchanged) > own_rank) return kBeaten;
  return (kept == own_rank ? 1 : 0) + (exchanged == own_rank ? 1 : 0);
}

RingPlan::Standing RingPlan::standing(const Box& box) const {
  const OddSet even_rows = odd_set(box.black_rows << 1);
  Standing own{rank(~even_rows), 0};
  for (const OddSet side : {even_rows, reversed(odd_set(box.black_rows), n_ / 2), box.black_evens})
    own.ties += ties_of(side, std::popcount(box.black_evens), own.rank);
  return own;
}

std::vector<Box> RingPlan::boxes_at(int cut, OddSet black_evens, Mask black_core) const {
  const OddSet evens = evens_at(cut, black_evens, n_);
  const Mask more = given_rows_ ^ core_, turned = flipped(black_core, n_);
  const auto is_possible = [&](Mask black_rows, Mask lines) {
    const int in_tile = std::popcount(evens) - std::popcount(black_rows & lines);
    return in_tile >= 0 && in_tile <= std::popcount(lines & first_bits(n_) & ~given_rows_);
  };
  std::vector<Box> boxes;
  for (const bool flip : {false, true}) {
    if (flip && turned == black_core) break;
    Mask black = 0;
    do {
      const Box box{(flip ? turned : black_core) | black, evens, cut, flip};
      const bool can_be_filled =
          is_possible(box.black_rows, kEvenLines) && is_possible(box.black_rows, ~kEvenLines);
      if (can_be_filled && standing(box).ties > 0) boxes.push_back(box);
      black = (black - more) & more;  // the next subset of those rows
    } while (black != 0);
  }
  return boxes;
}

std::optional<RingUnit> RingPlan::unit(OddSet black_evens, Mask black_core) const {
  // The boxes go round the ring from a cut that has no weight, if there is one, so that no run is
  // split in two.
  int start = 0;
  while (start < n_ && !boxes_at(start, black_evens, black_core).empty()) ++start;
  RingUnit unit{n_, given_rows_};
  std::vector<OddSet> seen;  // a symmetric bracelet has some patterns at several cuts
  std::vector<Standing> standings;
  for (int cut = start; cut < start + n_; ++cut) {
    const OddSet evens = evens_at(cut, black_evens, n_);
    if (std::ranges::find(seen, evens) != seen.end()) continue;
    seen.push_back(evens);
    for (const Box& box : boxes_at(cut, black_evens, black_core)) {
      unit.boxes.push_back(box);
      standings.push_back(standing(box));
    }
  }
  if (unit.boxes.empty()) return std::nullopt;
  unit.weight = [this, standings, black = std::popcount(black_evens)](std::size_t box, OddSet odd) {
    const auto [rank, given] = standings[box];
    const int ties = given + ties_of(reversed(odd, n_ / 2), black, rank);
    return ties > 0 ? kWholeClass / ties : 0;
  };
  return unit;
}

std::optional<RingUnit> RingPlan::unit(UnitId id) const {
  const auto number = number_of(id);
  if (!number) return std::nullopt;
  return unit(bracelets_[*number % bracelets_.size()], cores_[*number / bracelets_.size()]);
}

void RingPlan::describe(UnitId id, Digest& digest) const {
  const auto found = unit(id);
  digest.add(found ? found->given_rows : 0);
  for (std::size_t i = 0; found && i < found->boxes.size(); ++i) {
    digest.add(found->boxes[i].black_rows);
    digest.add(found->boxes[i].black_evens);
    // The other boxes' columns are sets of odd columns of every rank.
    for (const Box& other : found->boxes) digest.add(found->weight(i, other.black_evens));
  }
}

// The time is in proportion to the sets of odd columns that have weight, which are those that rank
// no higher than their box.
double RingPlan::effort_of_unit(UnitId id) const {
  const auto found = unit(id);
  if (!found) return 0;
  const int black = found->lines_of(true);
  double entries = 0;
  for (const Box& box : found->boxes) {
    const Unit alone = found->alone(box);
    entries += alone.row_effort() * std::sqrt(1.0 * standing(box).rank / ranks_.size());
  }
  return entries * binomial(n_ / 2, black) *
         (entry_effort(n_, black) + entry_effort(n_, n_ / 2 - black));
}

Schedule RingPlan::schedule(UnitId id) const {
  const auto found = unit(id);
  return found ? schedule_of(*found, frame()) : Schedule();
}

Count RingPlan::recount(UnitId id, Simd /*simd*/, const Stop& stop) const {
  const auto found = unit(id);
  return found ? recount_plainly(*found, stop) : 0;
}

// These ratios were measured, as an audit's time over the time that the count recorded.
double RingPlan::recount_slowdown() const { return n_ < 20 ? 8 : 20; }

// The recount holds white's table for one box, and lists whose size is in proportion to it.
std::size_t RingPlan::recount_bytes() const {
  return Plan::recount_bytes() + 35 * 35 * longest_row(n_, 1) * sizeof(std::uint32_t) * 4;
}

Footprint RingPlan::footprint() const {
  return {ring_bytes(n_, ring_capacity_at(n_, 0)), ring_bytes(n_, ring_capacity_at(n_, 1))};
}

std::unique_ptr<UnitCounter> RingPlan::counter(Simd simd, std::size_t bytes) const {
  return std::make_unique<RingCounter>(*this, simd, ring_capacity_for(n_, bytes));
}

}  // namespace nqueens::colour

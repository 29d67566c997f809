// Tail queens are added to a base's placements a row at a time, down the tree of a cover. Each
// depth has a list for every set of columns, and the last two queens are counted.
//
// Counts are sums over placements, so any list may be taken in parts. The base is cut so that the
// lists of one depth stay in the cache; a depth that fills all the same is searched as it stands,
// and then filled again.
#include "core/engines/colour/kernel.hpp"

#include <algorithm>
#include <cassert>
#include <chrono>

#include "core/engines/colour/bases.hpp"
#include "core/engines/colour/list_sizer.hpp"
#include "core/engines/colour/parts.hpp"
#include "core/lanes/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engines/colour/kernel.cpp"
#include <hwy/foreach_target.h>

#include "core/engines/colour/lists-inl.hpp"
#include "core/engines/colour/results-inl.hpp"
#include "core/engines/colour/short_tails-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace nqueens::colour::HWY_NAMESPACE {
namespace {

/// Lists are made, sliced and counted in batches of about this many groups, so that a batch stays
/// in the first-level cache.
constexpr std::size_t kBatch = 20;

/// A list can be completed by any two of eight tile rows: 28 pairs, in whole passes.
constexpr std::size_t kMostPasses = 32 / kPairs;

/// A list of a cover, ready for one board.
struct Node {
  int row = 0;
  std::vector<Node> children{};
  std::span<const Pass> passes{};
  std::vector<PassLanes> lanes{};
  std::size_t first_cells = 0;  ///< leaves that are counted together have cells of their own
};

ListSizer sizer_for(Capacity capacity) {
  constexpr std::size_t kLeast = 1 << 15;
  const std::size_t most = capacity.placements / 2, fixed = std::min(capacity.list_size, most);
  if (fixed != 0) return {fixed, fixed, fixed};
  return {most, std::min(kLeast, most), most};
}

template <class Step>
class ListKernel final : public Kernel {
 public:
  ListKernel(Frame frame, Capacity capacity)
      : frame_(frame),
        capacity_(capacity),
        sizer_(sizer_for(capacity)),
        squares_(square_table(frame)),
        extents_(bit(frame.odd_columns())),
        cells_each_((cell_of(first_bits(frame.odd_columns())) + 1) * kWidth),
        cells_(cells_each_ * kMostPasses * capacity.siblings),
        slices_((capacity.placements / kGroup + 1) * kSlices),
        packed_(2 * (binomial(frame.odd_columns(), frame.odd_columns() / 2) + kSlack)) {
    assert(capacity.placements % 32 == 0 && capacity.placements <= kMostPlacements);
    for (int row = 0; row < frame.rows; ++row) {
      for (int i = 0; i < frame.odd_columns(); ++i) odd_squares_[row][i] = squares_[row][2 * i + 1];
    }
    for (int depth = 0; depth < std::max(frame.n / 2 - 1, 1); ++depth)
      levels_.emplace_back(capacity.placements);
  }

  void prepare(const Task& task) override {
    task_ = &task;
    bases_.prepare(task);
    if (task.tail_queens() < 2) return;
    // The growth seen in the last task with as many tail queens is the first guess for this one.
    // That makes the work counters depend on the order of the tasks, but never a count.
    parts_ = &parts_by_tail_[task.tail_queens()];
    if (sizer_.is_fixed()) {
      *parts_ = {};
    } else {
      parts_->fade();
    }
    sizer_.start_task();
    wanted_ = wanted_sets(task);
    places_.clear();
    for (const OddSet columns : task.tail_columns) places_.push_back(cell_of(columns));
    places_.resize(hwy::RoundUpTo(places_.size(), kWidth), cell_of(0));
    clean_passes_ = 0;
    plan_rows();
  }

  void tabulate(Mask base_rows, const std::uint32_t* weights, Table table,
                const Stop& stop) override {
    search({base_rows, weights, table, &stop});
  }

  Count multiply(Mask base_rows, Table table, const Stop& stop) override {
    search({base_rows, nullptr, table, &stop});
    return call_.product;
  }

  Count product(Factor first, Factor second) override {
    return product_of(first, second, packed_.data(), packed_.data() + packed_.capacity() / 2);
  }

  [[nodiscard]] Work work() const override { return work_; }

 private:
  struct Call {
    Mask base_rows = 0;
    const Word* weights = nullptr;
    Table table{};
    const Stop* stop = nullptr;
    Count product{};
  };

  struct Listed {
    const Wanted* set;
    std::size_t size;
  };

  void plan_rows() {
    const auto [trunk, cover] = covers_.of(task_->tail_rows, task_->board->size());
    root_ = {};
    Node* node = &root_;
    for (const int row : trunk) node = &node->children.emplace_back(Node{row});
    graft(*node, *cover);
  }

  void graft(Node& node, const Cover& cover) {
    node.passes = cover.passes;
    assert(cover.passes.size() <= kMostPasses);
    node.lanes.reserve(cover.passes.size());
    for (const Pass& pass : cover.passes) node.lanes.emplace_back(pass, *task_, frame_);
    // Reading a cell sets it to zero again, so these need clearing only once. Other cells may
    // gather counts, but nothing reads those.
    for (; clean_passes_ < node.first_cells + cover.passes.size(); ++clean_passes_) {
      for (const std::uint32_t place : places_)
        store(splat(0U), cells_of(clean_passes_) + place * kWidth);
    }
    for (std::size_t taken = 0; const Cover& child : cover.children) {
      const std::size_t passes = child.passes.size();
      if (capacity_.siblings == 1 || taken + passes > kMostPasses * capacity_.siblings) taken = 0;
      graft(node.children.emplace_back(Node{.row = child.row, .first_cells = taken}), child);
      taken += passes;
    }
  }

  [[nodiscard]] Word* cells_of(std::size_t pass) const {
    return cells_.data() + pass * cells_each_;
  }

  void search(const Call& call) {
    if (sizer_.is_fixed()) return list_bases(call);
    const std::uint64_t before = work_.boards;
    const auto start = std::chrono::steady_clock::now();
    list_bases(call);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    sizer_.report(taken.count(), static_cast<double>(work_.boards - before));
  }

  void list_bases(const Call& call) {
    call_ = call;
    const auto room = [&](Word* plane) {
      return std::span(plane + Level::kStart, capacity_.placements);
    };
    const auto take = [this](std::size_t bases) HWY_ATTR { search_bases(bases); };
    bases_.list(call.base_rows, {room(levels_[0].falling()), room(levels_[0].rising()), take},
                *call.stop);
  }

  HWY_NOINLINE void search_bases(std::size_t bases) {
    call_.stop->check();
    work_.boards += bases;
    const std::size_t end = Level::kStart + bases;
    const std::size_t groups =
        (Level::pad<kGroup>(levels_[0].falling(), end) - Level::kStart) / kGroup;
    if (task_->tail_queens() < 2) {
      Results results(call_.table, call_.weights);
      count_short_tails(*task_, odd_squares_, levels_[0], end, results);
      call_.product += results.finish(capacity_.entry_bits);
      return;
    }
    if (task_->tail_queens() == 2) {
      const Listed all{wanted_[0].data(), bases};
      count_batch(root_, levels_[0], {&all, 1}, groups);
      return note(root_);
    }
    for (std::size_t begin = Level::kStart, size = 0; begin < end; begin += size) {
      size = parts_->next(end - begin, sizer_.next());
      widest_ = size;
      extents_[0] = {begin, begin + size};
      descend(root_, 0, size);
      parts_->add(size, widest_);
    }
  }

  /// Given the lists of `node`, which has `depth` tail queens, makes and searches its children's.
  void descend(const Node& node, int depth, std::size_t placements) {
    // A list is no longer than all its parents, so a batch nearly always has room for one more.
    const bool roomy = placements + kBatch * kGroup <= capacity_.placements;
    for (auto child = node.children.begin(), end = child; child != node.children.end();
         child = end) {
      end = std::find_if(child + 1, node.children.end(),
                         [](const Node& one) { return one.first_cells == 0; });
      if (!child->children.empty()) {
        list_and_descend(*child, depth + 1);
      } else if (roomy) {
        count_leaves<false>({child, end}, depth + 1);
      } else {
        count_leaves<true>({child, end}, depth + 1);
      }
    }
  }

  [[nodiscard]] HWY_INLINE Filter<Step> filter_for(const Node& node, int depth) const {
    return {levels_[depth - 1], extents_.data(), odd_squares_[node.row].data(),
            task_->allowed_odd(node.row), levels_[depth]};
  }

  HWY_NOINLINE void list_and_descend(const Node& node, int depth) {
    const Filter<Step> filter = filter_for(node, depth);
    const std::span<const Wanted> sets = wanted_[depth];
    Extent* const extents = extents_.data();
    for (auto next = sets.begin(); next != sets.end();) {
      call_.stop->check();
      for (const Wanted& set : std::span(sets.begin(), next)) extents[set.columns] = {};
      std::size_t begin = Level::kStart, listed = 0;
      for (; next != sets.end(); ++next) {
        const std::size_t end = filter.template list<true>(next->columns, begin);
        if (end == Filter<Step>::kFull) break;
        extents[next->columns] = {begin, end};
        listed += end - begin;
        begin = Level::pad<Step::kSize>(filter.new_falling(), end);
      }
      for (const Wanted& set : std::span(next, sets.end())) extents[set.columns] = {};
      work_.boards += listed;
      widest_ = std::max(widest_, listed);
      if (listed != 0) descend(node, depth, listed);
    }
  }

  /// Makes the lists for the sets of columns from `first` on, until they fill a batch. Moves
  /// `first` to the set that it did not reach, and returns the end of the batch.
  template <bool MayFill>
  static HWY_NOINLINE Listed* list_batch(const Filter<Step> filter, const Wanted*& first,
                                         const Wanted* last, Listed* batch) {
    const Wanted* next = first;
    for (std::size_t begin = Level::kStart; next != last && begin < kBatch * kGroup; ++next) {
      const std::size_t end = filter.template list<MayFill>(next->columns, begin);
      if (MayFill && end == Filter<Step>::kFull) break;
      *batch = {next, end - begin};
      batch += end != begin ? 1 : 0;
      begin = Level::pad<kGroup>(filter.new_falling(), end);
    }
    first = next;
    return batch;
  }

  /// Leaves that are counted together take turns at a few sets of columns, so those sets' parents
  /// come from memory only once. The next few are fetched meanwhile. Prefetching within the filter
  /// itself gains nothing, and nor do huge pages.
  template <bool MayFill>
  void count_leaves(std::span<const Node> leaves, int depth) {
    const std::size_t at_once = capacity_.siblings > 1 ? 8 : SIZE_MAX;
    for (std::span<const Wanted> left = wanted_[depth]; !left.empty();) {
      const std::span<const Wanted> sets = left.first(std::min(at_once, left.size()));
      left = left.subspan(sets.size());
      for (const Wanted& next : left.first(std::min(at_once, left.size())))
        prefetch_parents(next.columns, levels_[depth - 1]);
      for (const Node& leaf : leaves) list_and_count<MayFill>(leaf, depth, sets);
    }
    for (const Node& leaf : leaves) note(leaf);
  }

  HWY_INLINE void prefetch_parents(OddSet columns, const Level& level) const {
    for (const int column : Bits(columns)) {
      const std::size_t begin = extents_[columns ^ bit(column)].begin;
      __builtin_prefetch(level.falling() + begin, 0, 2);
      __builtin_prefetch(level.rising() + begin, 0, 2);
    }
  }

  template <bool MayFill>
  HWY_NOINLINE void list_and_count(const Node& node, int depth, std::span<const Wanted> sets) {
    const Filter<Step> filter = filter_for(node, depth);
    for (const Wanted *next = sets.data(), *const last = next + sets.size(); next != last;) {
      Listed lists[kBatch];
      const std::span batch(lists, list_batch<MayFill>(filter, next, last, lists));
      std::size_t listed = 0, groups = 0;
      for (const Listed& list : batch) {
        listed += list.size;
        groups += hwy::DivCeil(list.size, kGroup);
      }
      work_.boards += listed;
      count_batch(node, levels_[depth], batch, groups);
    }
  }

  /// Counts the last two queens for a batch of lists, which lie at the start of `level`.
  HWY_NOINLINE void count_batch(const Node& node, const Level& level, std::span<const Listed> batch,
                                std::size_t groups) {
    call_.stop->check();
    work_.probes += groups * node.lanes.size();
    const Word* const falling = level.falling() + Level::kStart;
    const Word* const rising = level.rising() + Level::kStart;
    Word* const slices = slices_.data();
    assert(batch.size() <= kBatch && groups * kSlices <= slices_.capacity());
    for (std::size_t g = 0; g < groups; ++g) {
      slice_group(falling + g * kGroup, rising + g * kGroup, slices + g * kSlices);
    }
    for (std::size_t pass = 0; pass < node.lanes.size(); ++pass) {
      const PassLanes& lanes = node.lanes[pass];
      Word* const cells = cells_of(node.first_cells + pass);
      const Word* next = slices;
      for (const Listed& listed : batch) {
        const std::size_t its_groups = hwy::DivCeil(listed.size, kGroup);
        lanes.count(next, its_groups, listed.set->free, cells + listed.set->cell * kWidth);
        next += its_groups * kSlices;
      }
    }
  }

  /// Moves a leaf's counts out of their cells, into the table or into the product with it.
  HWY_NOINLINE void note(const Node& node) {
    for (std::size_t i = 0; i < node.passes.size(); ++i) {
      const Pass& pass = node.passes[i];
      Results results(call_.table, call_.weights);
      for (std::size_t at = 0; at < places_.size(); at += kWidth) {
        Words counts[kPairs];
        drain_cells(cells_of(node.first_cells + i), &places_[at], counts);
        for (std::size_t j = 0; j < kPairs && j < pass.size(); ++j)
          results.add(pass[j].member, at, counts[j]);
      }
      call_.product += results.finish(capacity_.entry_bits);
    }
  }

  Frame frame_;
  Capacity capacity_;
  ListSizer sizer_;
  SquareTable squares_, odd_squares_{};
  BaseLister bases_{frame_, squares_};
  std::vector<Level> levels_;
  std::vector<Extent> extents_;  ///< by set of columns; those of different depths differ in size
  std::size_t cells_each_;       ///< in words, for each pass
  Buffer<Word> cells_, slices_, packed_;
  Covers covers_{kPassLimits};
  std::array<Parts<kGroup>, kMostOddColumns> parts_by_tail_{};
  Work work_;

  // prepare() sets these for each task.
  const Task* task_ = nullptr;
  Parts<kGroup>* parts_ = nullptr;
  std::vector<std::vector<Wanted>> wanted_;
  std::vector<std::uint32_t> places_;  ///< the cell of each of a table's columns
  std::size_t clean_passes_ = 0;
  Node root_;

  Call call_;
  std::size_t widest_ = 0;  ///< the most placements at one depth, from the present part
};

}  // namespace

std::unique_ptr<Kernel> new_kernel(Frame frame, Capacity capacity) {
#if HWY_ARCH_X86 && HWY_TARGET == HWY_AVX3_DL
  // Filtering two vectors at a time is 5% faster where lists are long, and 5% slower at N=20.
  if (frame.n >= 23) return std::make_unique<ListKernel<TwoVectors>>(frame, capacity);
#endif
  return std::make_unique<ListKernel<OneVector>>(frame, capacity);
}

}  // namespace nqueens::colour::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace nqueens::colour {

std::unique_ptr<Kernel> make_kernel(Simd simd, Frame frame, Capacity capacity) {
  using Factory = std::unique_ptr<Kernel> (*)(Frame, Capacity);
  constexpr std::array<Factory, kSimdCount> kVersions = NQUEENS_VERSIONS(new_kernel);
  return kVersions[static_cast<std::size_t>(simd)](frame, capacity);
}

std::size_t kernel_bytes(Frame frame, Capacity capacity) {
  const std::size_t placements = capacity.placements;
  const int n = frame.n, odd = frame.odd_columns();
  const std::size_t levels = std::max(n / 2 - 1, 1) * (placements + 2048) * sizeof(Diagonals);
  const std::size_t slices = 2 * placements * sizeof(Diagonals);
  const std::size_t cells =
      std::size_t{cell_of(first_bits(odd))} * 64 * sizeof(std::uint32_t) * capacity.siblings;
  const std::size_t by_set = std::size_t{32} << odd, covers_and_bases = std::size_t{1} << 20;
  return levels + slices + cells + by_set + covers_and_bases;
}

}  // namespace nqueens::colour
#endif

#include "core/engines/colour/chain.hpp"

#include <algorithm>
#include <cassert>

#include "core/basics/by_size.hpp"
#include "core/basics/cpu_time.hpp"

namespace nqueens::colour {
namespace {

std::size_t row_of(const Step& step) { return padded_row(step.columns.size()); }
std::size_t per_base(const Step& step) { return step.tails.size() * row_of(step); }

}  // namespace

/// A product, as offsets into the two tables.
struct Chain::Layout {
  static constexpr std::size_t kNone = SIZE_MAX;

  /// `product` must match at least one set of columns.
  Layout(const Product& product, const Step& fresh, const Step& stored)
      : of_base(fresh.bases.size(), kNone) {
    const auto spread = [&](std::uint16_t Product::Match::*side, std::vector<std::uint32_t>& to) {
      const std::size_t start = product.columns.front().*side / kRowAlignment * kRowAlignment;
      to.resize(padded_row(product.columns.back().*side + 1 - start));
      for (const Product::Match& match : product.columns) to[match.*side - start] = match.weight;
      return start;
    };
    const std::size_t own_start = spread(&Product::Match::own, weights);
    const std::size_t start = spread(&Product::Match::stored, stored_weights);
    for (const Product::Match& base : product.bases)
      of_base[base.own] = row_of(stored) * base.stored;
    for (const Product::Match& tail : product.tails)
      of_tails.emplace_back(own_start + row_of(fresh) * tail.own,
                            start + per_base(stored) * tail.stored);
  }

  /// The weights of the stretch of a row that holds the product's columns, in the new table and in
  /// the stored one. Any other column in that stretch has weight 0.
  std::vector<std::uint32_t> weights, stored_weights;

  /// The stored row starts at the sum of an offset for the base and one for the tail. Each tail has
  /// the offset of its own row, too.
  std::vector<std::size_t> of_base;
  std::vector<std::pair<std::size_t, std::size_t>> of_tails;
};

std::size_t longest_row(int n, int windows) {
  return most_column_sets(ring_frame(n, windows)) + kRowAlignment;
}

Chain::Chain(Frame frame, Simd simd, Capacity capacity)
    : frame_(frame),
      tables_{Buffer<std::uint32_t>(capacity.entries / 2),
              Buffer<std::uint32_t>(capacity.entries / 2)},
      ones_(most_column_sets(frame) + kRowAlignment, 1) {
  capacity.entry_bits = std::min(capacity.entry_bits, kCountBits);
  kernel_ = make_kernel(simd, frame_, capacity);
}

std::size_t Chain::most_odd_sets() const {
  return tables_[0].capacity() / kMostEvenSets / ones_.size();
}

Count Chain::tabulate(const Step& step, std::size_t base, std::uint32_t* table,
                      std::span<const Layout> products, const Stop& stop) {
  std::fill_n(table, per_base(step), 0);
  kernel_->tabulate(step.bases[base], ones_.data(), {table, row_of(step)}, stop);
  Count sum;
  for (const Layout& product : products) {
    if (product.of_base[base] == Layout::kNone) continue;
    const std::uint32_t* const rows = tables_[0].data() + product.of_base[base];
    for (std::size_t i = 0, size = product.of_tails.size(); i < size; ++i) {
      const auto [own, other] = product.of_tails[i];
      const std::size_t next = product.of_tails[std::min(i + 1, size - 1)].second;
      sum += kernel_->product({table + own, product.weights},
                              {rows + other, product.stored_weights, rows + next});
    }
  }
  return sum;
}

Count Chain::run(const Schedule& schedule, const Stop& stop) {
  Count total;
  for (const Step* stored = nullptr; const Step& step : schedule) {
    assert(step.bases.size() * per_base(step) <= tables_[0].capacity());
    std::vector<Layout> products;
    for (const Product& product : step.products) {
      if (!product.columns.empty()) products.emplace_back(product, step, *stored);
    }
    const Task task = step.task();
    kernel_->prepare(task);
    for (std::size_t base = 0; base < step.bases.size(); ++base) {
      std::uint32_t* const table = tables_[1].data() + (step.stays ? base * per_base(step) : 0);
      total += tabulate(step, base, table, products, stop);
    }
    if (step.stays) {
      stored = &step;
      std::swap(tables_[0], tables_[1]);
    }
  }
  return total;
}

Count Chain::count(const RingUnit& unit, const Stop& stop) {
  Count total;
  for (const std::vector<Mask>& round : rounds_of(unit, most_odd_sets()))
    total += run(schedule_of(unit, frame_, round), stop);
  return total;
}

// Only one table of one round is timed. It is drawn with a chance in proportion to its modelled
// time, and its measured time is scaled up by that chance.
double Chain::time(const RingUnit& unit, Random& random, const Stop& stop) {
  auto since_last = [last = 0.0]() mutable {
    const double before = std::exchange(last, thread_cpu_seconds());
    return last - before;
  };
  since_last();
  const auto rounds = rounds_of(unit, most_odd_sets());
  const Schedule schedule = schedule_of(unit, frame_, rounds[random() % rounds.size()]);
  const double scheduling = since_last();
  if (schedule.empty()) return 0;
  std::vector<double> efforts;
  double effort = 0, multiplied = 0;
  for (const Step& step : schedule) {
    efforts.push_back(step.entries() * entry_effort(unit.n, step.task().tail_queens()));
    effort += efforts.back();
    for (const Product& product : step.products)
      multiplied += product.bases.size() * product.tails.size() * product.columns.size();
  }
  const std::size_t drawn =
      std::discrete_distribution<std::size_t>(efforts.begin(), efforts.end())(random);
  const Step& step = schedule[drawn];
  const Task task = step.task();
  kernel_->prepare(task);  // a count has met this family of rows before, and kept its cover
  since_last();
  kernel_->prepare(task);
  double table = since_last();
  // The first base runs on a cold cache. Small boards have quick bases, so they time several.
  const int bases = by_size(unit.n, 8, {{26, 2}, {28, 1}});
  for (int i = 0; i < bases; ++i)
    tabulate(step, random() % step.bases.size(), tables_[1].data(), {}, stop);
  table += since_last() / bases * step.bases.size();
  // A product takes as long whatever the entries are, so the table is timed against itself.
  for (std::size_t tail = 0; tail < step.tails.size(); ++tail) {
    const Factor row{tables_[1].data() + tail * row_of(step), std::span(ones_).first(row_of(step))};
    kernel_->product(row, row);
  }
  const double products = since_last() * multiplied / per_base(step);
  return rounds.size() * (scheduling + table * effort / efforts[drawn] + products);
}

}  // namespace nqueens::colour

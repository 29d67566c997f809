// A count's time and value are sums over the pieces of its plan, so the mean of a random sample of
// pieces, times their number, estimates both. A piece that takes too long is itself sampled.
#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <numeric>
#include <stdexcept>

#include "parallel/clock.hpp"
#include "parallel/machine.hpp"
#include "parallel/pieces.hpp"
#include "parallel/progress.hpp"

namespace nqueens {
namespace {

/// Up to this size a piece takes milliseconds, and is timed whole.
constexpr int kLargestWholePieces = 21;

class Moments {
 public:
  void add(double value) {
    count_ += 1;
    sum_ += value;
    squares_ += value * value;
  }

  /// The sum over `population` values, of which the share `seen` is known exactly.
  [[nodiscard]] Interval total(double population, double seen) const {
    const double value = sum_ * (population / count_), freedom = std::max(count_ - 1, 1.0);
    const double variance = std::max(0.0, squares_ - sum_ * sum_ / count_) / freedom;
    // A series for the 97.5% quantile of Student's t, erring on the wide side.
    const double t = 1.96 + (2.37 + (2.82 + 5.56 / freedom) / freedom) / freedom;
    const double margin = t * population * std::sqrt(variance / count_ * (1 - seen));
    return {value, std::max(0.0, value - margin), value + margin};
  }

 private:
  double count_ = 0, sum_ = 0, squares_ = 0;
};

/// A piece's weighted value and time, measured or projected.
struct Draw {
  double value = 0;
  double seconds = 0;
  bool whole = true;
};

Draw draw(const Plan& plan, PieceId piece, UnitCounter& counter, Random random, const Stop& stop) {
  const UnitId first = plan.first_unit(piece), units = plan.first_unit(piece + 1) - first;
  const bool whole = plan.size() <= kLargestWholePieces;
  // In a real run, a piece finds the tables that its neighbour left in the counter.
  if (whole && first > 0) counter.count(first - 1, stop);
  const Drawn drawn = plan.draw_unit(piece, random);
  const double before = thread_cpu_seconds();
  Sample sample;
  if (whole) {
    for (UnitId i = 0; i < units; ++i) sample.value += counter.count(first + i, stop);
  } else {
    sample = counter.sample(drawn.unit, random, stop);
    sample.scale *= drawn.scale;
  }
  return {sample.scale * to_double(sample.value), sample.scale * (thread_cpu_seconds() - before),
          whole};
}

struct Findings {
  void add(const Draw& draw) {
    ++draws;
    values.add(draw.value);
    seconds.add(draw.seconds);
    longest = std::max(longest, draw.seconds);
    whole = whole && draw.whole;
  }

  std::size_t draws = 0;
  Moments values, seconds;
  double longest = 0;
  bool whole = true;
};

Findings sample_pieces(const Plan& plan, const Setup& setup, std::size_t bytes_each,
                       double seconds) {
  const Stopwatch clock;
  const auto seed = std::random_device()();
  std::vector<PieceId> order(plan.pieces());
  std::iota(order.begin(), order.end(), 0);
  std::shuffle(order.begin(), order.end(), Random(seed));

  const Team team(std::min(setup.threads, usable_threads()), setup.options.stop);
  Counters counters(plan, setup.simd, bytes_each, team);
  Findings findings;
  std::mutex mutex;
  Stages stages{.fetch = items_below(order.size())};
  stages.compute = [&](Item item, int worker, const Stop& stop) {
    const Draw result = draw(plan, order[item], counters.of(worker), Random(seed + 1 + item), stop);
    const std::scoped_lock lock(mutex);
    findings.add(result);
  };
  stages.tick = [&] {
    if (setup.options.progress) {
      setup.options.progress(progress_of(0, clock.seconds(), seconds, clock.seconds()));
    }
    const std::scoped_lock lock(mutex);
    return findings.draws < 2 || clock.seconds() + 0.1 < seconds;
  };
  team.run(stages);
  return findings;
}

/// The costliest piece's share of the whole, by the plan's model.
double largest_share(const Plan& plan) {
  double total = 0, largest = 0;
  for (PieceId piece = 0; piece < plan.pieces(); ++piece) {
    const double effort = plan.effort(piece);
    total += effort;
    largest = std::max(largest, effort);
  }
  return largest / total;
}

}  // namespace

Estimate estimate(int n, double seconds, const Options& options) {
  const Stopwatch clock;
  const Setup setup(n, options);
  if (!(seconds > 0)) throw std::invalid_argument("an estimate needs a positive number of seconds");
  if (!setup.prefix.empty() || options.unique) {
    throw std::invalid_argument("an estimate is of the whole total only");
  }
  const PlannedEngine& engine = setup.planned_engine("estimate");
  const auto plan = engine.make_plan(n);

  // Threads beyond this machine's belong to a larger one, whose memory is unknown unless stated.
  Setup sharing = setup;
  if (options.memory == 0) sharing.threads = std::min(setup.threads, usable_threads());
  const std::size_t bytes_each = sharing.bytes_per_thread(*plan);
  const double share = largest_share(*plan);
  const Findings findings = sample_pieces(*plan, setup, bytes_each, seconds - clock.seconds());

  const double pieces = plan->pieces(), divisor = plan->divisor();
  const double seen = findings.whole ? static_cast<double>(findings.draws) / pieces : 0;
  const Interval time = findings.seconds.total(pieces, seen),
                 sum = findings.values.total(pieces, seen);
  const double longest = findings.whole ? findings.longest : time.value * share;
  return {.engine = std::string(engine.name),
          .threads = setup.threads,
          .samples = findings.draws,
          .core_seconds = time,
          .count = {sum.value / divisor, sum.low / divisor, sum.high / divisor},
          .wall_seconds = std::max(time.value / setup.threads, longest),
          .longest_piece_seconds = longest,
          .bytes_per_thread = bytes_each};
}

}  // namespace nqueens

// A plan cuts the count of a problem into numbered units, and groups consecutive units into pieces.
// The total is the sum of the units' weighted values over the plan's divisor.
//
// Threads, checkpoints, shards, MPI, estimates and audits all choose work from a plan without
// knowing its engine. Checkpoints store the values of pieces, so a plan's units, pieces and weights
// never change under one version.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <random>

#include "core/basics/count.hpp"
#include "core/basics/cpu_time.hpp"
#include "core/basics/stop.hpp"
#include "core/board/board.hpp"
#include "core/gpu/device.hpp"
#include "core/lanes/simd.hpp"
#include "core/plan/digest.hpp"

namespace nqueens {

using UnitId = std::uint64_t;
using PieceId = std::uint32_t;
using Random = std::mt19937_64;

/// Returns a random set bit of a mask, which must not be empty.
inline int random_member(Mask mask, Random& random) {
  Bits member(mask);
  assert(mask != 0);
  for (auto skip = random() % std::popcount(mask); skip > 0; --skip) ++member;
  return *member;
}

/// Returns `size` random members of `lines`, or all of them if there are fewer.
inline Mask random_subset(Mask lines, int size, Random& random) {
  Mask subset = 0;
  while (std::popcount(subset) < size && subset != lines)
    subset |= bit(random_member(lines ^ subset, random));
  return subset;
}

/// Search effort, free of any clock.
struct Work {
  /// The boards that dfs expanded, or the halves or placements that the other engines listed.
  std::uint64_t boards = 0;

  /// The halves that join tested against a block, or colour's passes over a group of placements.
  std::uint64_t probes = 0;

  Work& operator+=(const Work& other) {
    boards += other.boards;
    probes += other.probes;
    return *this;
  }
  Work operator-(const Work& other) const { return {boards - other.boards, probes - other.probes}; }
  bool operator==(const Work&) const = default;
};

/// A random part of a unit, which stands for `scale` parts like it.
struct Sample {
  Count value{};
  double scale = 1;

  /// The time of the whole unit, if that is not `scale` times the time that the part took.
  std::optional<double> seconds{};
};

/// A random unit of a piece, which stands for `scale` units like it.
struct Drawn {
  UnitId unit;
  double scale;
  double piece_effort = 0;  ///< a finer model than `effort`, if the plan has one
};

/// What a search of a board needs: dfs keeps a batch of 14 KiB for each depth.
inline constexpr std::size_t kSearchBytes = (kLargestBoard + 1) * (std::size_t{14} << 10);

/// Computes units on one thread, and keeps its buffers between them.
class UnitCounter {
 public:
  virtual ~UnitCounter() = default;

  /// The unit's weighted value. Throws Stopped within milliseconds of a stop request.
  virtual Count count(UnitId unit, const Stop& stop) = 0;

  /// Counts a random part of the unit, small enough to finish in seconds at any size. That
  /// estimates the unit's time without bias.
  virtual Sample sample(UnitId unit, Random& random, const Stop& stop) = 0;

  /// A counter on a GPU compares the GPU with the CPU, and throws CheckFailed if they differ. Its
  /// values must not be used until a self-test has followed them.
  virtual void self_test(const Stop& /*stop*/) {}

  /// Whether it has worked for long enough to repay another self-test.
  [[nodiscard]] virtual bool is_due_for_self_test() const { return true; }

  [[nodiscard]] virtual Work work() const = 0;

  /// The seconds by which its work is timed.
  [[nodiscard]] virtual double clock() const { return thread_cpu_seconds(); }
};

/// The GPU that one thread feeds, and how much of its memory that thread may take.
struct GpuShare {
  gpu::Device* device;
  std::size_t bytes;
};

/// The bytes that one UnitCounter needs to work at all, and beyond which it gains nothing.
struct Footprint {
  std::size_t least = 0;
  std::size_t ample = 0;
};

class Plan {
 public:
  virtual ~Plan() = default;

  [[nodiscard]] virtual int size() const = 0;
  [[nodiscard]] virtual unsigned divisor() const = 0;
  [[nodiscard]] virtual UnitId units() const = 0;
  [[nodiscard]] virtual UnitId units_per_piece() const = 0;

  /// Adds what defines a unit: which solutions it holds, and what they weigh.
  virtual void describe(UnitId unit, Digest& digest) const = 0;

  /// A model of the piece's running time, in proportion to the other pieces'.
  [[nodiscard]] virtual double effort(PieceId piece) const = 0;

  /// How many consecutive units one counter should be given, since it reuses work between them.
  [[nodiscard]] virtual UnitId reused_units() const { return 1; }

  /// Whether a piece takes under a second or so, so that an estimate can time it whole.
  [[nodiscard]] virtual bool has_quick_pieces() const { return size() <= 21; }

  [[nodiscard]] virtual Drawn draw_unit(PieceId piece, Random& random) const {
    const UnitId units = first_unit(piece + 1) - first_unit(piece);
    return {first_unit(piece) + random() % units, static_cast<double>(units)};
  }

  /// The unit's value by a method that shares no kernel with its counter.
  [[nodiscard]] virtual Count recount(UnitId unit, Simd simd, const Stop& stop) const = 0;

  /// Roughly how many times longer a recount takes than a count.
  [[nodiscard]] virtual double recount_slowdown() const = 0;

  /// The memory that one thread needs for a recount.
  [[nodiscard]] virtual std::size_t recount_bytes() const { return 8 * kSearchBytes; }

  [[nodiscard]] virtual Footprint footprint() const = 0;

  /// A counter that stays within `bytes` and must not outlive the plan.
  [[nodiscard]] virtual std::unique_ptr<UnitCounter> counter(Simd simd,
                                                             std::size_t bytes) const = 0;

  /// An engine that can count on a GPU overrides these two. The GPU has passed a self-test by the
  /// time that its counter is returned.
  [[nodiscard]] virtual Footprint gpu_footprint() const { return {}; }
  [[nodiscard]] virtual std::unique_ptr<UnitCounter> gpu_counter(const GpuShare& /*share*/,
                                                                 Simd /*simd*/,
                                                                 const Stop& /*stop*/) const {
    return nullptr;
  }

  [[nodiscard]] PieceId pieces() const {
    return static_cast<PieceId>((units() + units_per_piece() - 1) / units_per_piece());
  }
  [[nodiscard]] UnitId first_unit(PieceId piece) const {
    return std::min(units(), piece * units_per_piece());
  }

  /// The sum of `value(unit)` over a piece.
  template <class Value>
  [[nodiscard]] Count sum_over(PieceId piece, const Value& value) const {
    Count sum;
    const UnitId end = first_unit(piece + 1);
    for (UnitId unit = first_unit(piece); unit < end; ++unit) sum += value(unit);
    return sum;
  }
};

}  // namespace nqueens

// Fixed shares of a plan's pieces. docs/plans.md defines them in words.
#pragma once

#include <nqueens/nqueens.hpp>

#include <compare>
#include <set>
#include <utility>
#include <vector>

#include "core/plan/plan.hpp"

namespace nqueens::checkpoint {

/// The shard, from 1, that a piece belongs to. Each stretch of `shards` consecutive pieces gives
/// one to every shard, starting at a scrambled one so that no period in a plan can favour any.
int shard_of(PieceId piece, int shards);

/// The shards that one run does.
struct Shards {
  /// The ranges are limited because a checkpoint's header lists them.
  static constexpr std::size_t kMostRanges = 100;

  /// Returns the shards that a batch names. Throws std::invalid_argument if they are out of range.
  static Shards of_batch(const Batch& batch);

  int of = 0;                                 ///< 0: the run does all the pieces
  std::vector<std::pair<int, int>> ranges{};  ///< each from its first shard to its last

  [[nodiscard]] int first() const { return ranges.empty() ? 0 : ranges.front().first; }
  [[nodiscard]] bool has_shard(int shard) const;
  [[nodiscard]] bool has_piece(PieceId piece) const {
    return of == 0 || has_shard(shard_of(piece, of));
  }

  /// Returns the shards as `--shard` takes them, such as "2-3,7/8".
  [[nodiscard]] std::string text() const;

  /// Makes the batch do these shards.
  void apply_to(Batch& batch) const;

  auto operator<=>(const Shards&) const = default;
};

/// Returns the same shards as the work of as few runs as can be. Returns an empty list if together
/// they have all the pieces.
std::vector<Shards> joined(const std::set<Shards>& all);

}  // namespace nqueens::checkpoint

// Computes the weighted count of a split in bounded memory.
//
// When a half's list does not fit, it is sliced on the most contested diagonal not yet decided.
// Its holders need only meet the other half's non-holders, so slicing does work that the matcher
// would have done anyway; what it adds is listing the other half again.
#pragma once

#include <array>
#include <cstddef>
#include <memory>

#include "core/basics/stop.hpp"
#include "core/engines/join/halves.hpp"
#include "core/engines/join/matcher.hpp"
#include "core/plan/plan.hpp"

namespace nqueens::join {

struct Capacity {
  std::size_t halves;      ///< in each of the two lists
  std::size_t placements;  ///< in each of the four quadrants

  /// Returns the largest capacity that fits in so many bytes.
  static Capacity within(std::size_t bytes);
};

class Joiner {
 public:
  Joiner(const Geometry& geometry, Simd simd, Capacity capacity);

  Count count(const Split& split, const Stop& stop = {});

  /// Counts one random pair of slices, in each of which `depth` diagonals are decided.
  Sample sample(const Split& split, int depth, Random& random, const Stop& stop = {});

  [[nodiscard]] Work work() const { return {.boards = listed_, .probes = matcher_->probes()}; }

 private:
  /// The halves that `board` allows and that hold every `required` diagonal.
  struct Slice {
    Board board;
    Signature required = 0;
    Signature decided = 0;  ///< required or forbidden
  };
  using Slices = std::array<Slice, 2>;

  Count count(const Split& split, const Slices& slices, const Stop& stop);
  bool append(const Split& split, Half half, const Board& board, Signature required,
              const Stop& stop);
  [[nodiscard]] std::array<Slices, 2> divide(const Slices& slices, Half half) const;
  void forbid(Slices& slices, Half half, int diagonal) const;

  const Geometry& geometry_;
  std::array<std::unique_ptr<HalfLister>, 2> listers_;
  std::array<HalfList, 2> lists_;
  std::unique_ptr<Matcher> matcher_;
  std::uint64_t listed_ = 0;
};

}  // namespace nqueens::join

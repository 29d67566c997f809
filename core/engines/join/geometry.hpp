// Where the squares of a board fall in the join's quadrants and signatures.
//
//      \   top   /      A half's signature has a bit for each diagonal that it occupies and that
//   ----+-------+----   reaches the other half. Each of those also crosses the vertical cut, above
//      / bottom  \      or below the centre; the former come first, then the two long diagonals.
//
// So the diagonals on which a half's two quadrants can clash are adjacent bits: their 32-bit key.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/board/board.hpp"

namespace nqueens::join {

using Signature = std::uint64_t;

enum Half { kTop, kBottom };

/// The centre column of an odd board belongs to the left side.
enum Side { kLeft, kRight };

inline constexpr int kMostHalfRows = kLargestBoard / 2;

/// Set in no square, and so free for a quadrant to mark its placements with.
inline constexpr Signature kSpareBit = Signature{1} << 63;

struct QuadrantShape {
  /// The diagonals of each square, by column and by the row's distance from the cut. Those that
  /// never leave the quadrant borrow bits outside `reach`.
  std::array<std::array<Signature, kMostHalfRows>, kLargestBoard> square{};
  Signature reach = 0;  ///< the signature bits that the quadrant can hold
  Mask columns = 0;
  int key_shift = 0;
};

class Geometry {
 public:
  explicit Geometry(int n);

  [[nodiscard]] int half_rows() const { return n_ / 2; }
  [[nodiscard]] int row_at(Half half, int distance) const {
    return half == kTop ? half_rows() - 1 - distance : n_ - half_rows() + distance;
  }
  [[nodiscard]] const QuadrantShape& quadrant(Half half, Side side) const {
    return quadrants_[half][side];
  }

  /// The signature's bits, from the longest diagonals, which are the most contested, outwards.
  [[nodiscard]] const std::vector<int>& bits_by_length() const { return bits_by_length_; }

  /// The squares of a half that lie on the diagonal of a signature bit.
  [[nodiscard]] std::vector<Square> squares_on(Half half, int signature_bit) const;

 private:
  [[nodiscard]] int bit_of(int direction, int offset) const;
  void shape_quadrant(Half half, Side side);

  int n_;
  int highest_offset_;
  std::array<std::array<QuadrantShape, 2>, 2> quadrants_;
  std::vector<int> bits_by_length_;
};

}  // namespace nqueens::join

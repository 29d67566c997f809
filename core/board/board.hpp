// A board is one mask of allowed squares for each row. Prefixes, symmetry cases and the units of
// the plans are all boards. Rows and columns are 0-based throughout core.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <functional>

namespace nqueens {

inline constexpr int kLargestBoard = 32;

/// Up to this size a whole search takes less time than it takes to start a thread.
inline constexpr int kLargestTinyBoard = 10;

/// A set of columns or of rows.
using Mask = std::uint32_t;

struct Square {
  int row, column;
};

/// The column of each row's queen; zero beyond the last row.
using Placement = std::array<std::uint8_t, kLargestBoard>;
using PlacementVisitor = std::function<void(const Placement&)>;

constexpr Mask bit(int index) { return Mask{1} << index; }
constexpr Mask first_bits(int count) { return static_cast<Mask>((std::uint64_t{1} << count) - 1); }
constexpr bool has(Mask mask, int index) { return (mask >> index & 1) != 0; }

/// The indices of a mask's set bits, lowest first: `for (int column : Bits(mask))`.
class Bits {
 public:
  constexpr explicit Bits(std::uint64_t mask) : rest_(mask) {}
  [[nodiscard]] constexpr Bits begin() const { return *this; }
  [[nodiscard]] static constexpr Bits end() { return Bits(0); }
  constexpr int operator*() const { return std::countr_zero(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  constexpr bool operator==(const Bits&) const = default;

 private:
  std::uint64_t rest_;
};

class Board {
 public:
  /// The empty n x n board.
  explicit Board(int n);

  [[nodiscard]] int size() const { return n_; }
  [[nodiscard]] Mask allowed(int row) const { return allowed_[row]; }
  [[nodiscard]] Mask free_rows() const { return free_rows_; }
  [[nodiscard]] int free_row_count() const { return std::popcount(free_rows_); }
  [[nodiscard]] int first_free_row() const { return std::countr_zero(free_rows_); }

  /// Keeps only `columns` of the row's squares.
  void restrict_row(int row, Mask columns) { allowed_[row] &= columns; }

  /// Keeps the solutions with a queen on this square, which may be attacked or already hers.
  void place(int row, int column);
  [[nodiscard]] Board with(int row, int column) const;

  /// Whether some row or column has no square left.
  [[nodiscard]] bool is_dead() const;

  /// The number of ways to pick an allowed square in every row: a cheap measure of search effort.
  [[nodiscard]] double breadth() const;

  /// The queens placed so far, who must not attack each other.
  [[nodiscard]] Placement queens() const;

  auto operator<=>(const Board&) const = default;

 private:
  int n_;
  Mask free_rows_;
  std::array<Mask, kLargestBoard> allowed_{};
};

}  // namespace nqueens

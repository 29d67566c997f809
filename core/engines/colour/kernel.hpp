// Counts the placements of one colour's queens on given sets of rows and columns.
//
// A colour's queens on even columns are its base, and those on odd columns its tail. One call takes
// one set of rows for the base, and counts for every set of rows and of columns for the tail.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "core/engines/colour/diagonals.hpp"
#include "core/engines/colour/task.hpp"
#include "core/plan/plan.hpp"

namespace nqueens::colour {

/// A table's rows are padded to a multiple of this many entries.
inline constexpr std::size_t kRowAlignment = 16;

constexpr std::size_t padded_row(std::size_t entries) {
  return (entries + kRowAlignment - 1) / kRowAlignment * kRowAlignment;
}

/// The most bits of an entry that is multiplied. It must fit a word when a weight multiplies it.
inline constexpr int kCountBits = 22;
inline constexpr const char* kCountTooLarge =
    "a count of one colour's placements is too large for its table";

struct Table {
  std::uint32_t* entries;
  std::size_t stride;  ///< from row to row
};

inline constexpr std::size_t kMostPlacements = std::size_t{1} << 22;

struct Capacity {
  std::size_t placements;  ///< at each depth of the search: a multiple of 32, up to kMostPlacements
  std::size_t entries;     ///< in the table of one colour
  int entry_bits = 24;     ///< a larger count is an error; only tests lower this

  /// The placements that a depth aims at, up to half of those that it can hold. With 0 the kernel
  /// finds the best by timing itself, and its work counters then vary from run to run.
  std::size_t list_size = kMostPlacements;

  int windows = 1;  ///< the places, side by side, that one table of the ring has for odd columns

  /// Above 1, sibling leaves are counted together, in so many times the cells that one needs.
  std::size_t siblings = 1;
};

/// One side of a product: a row of a table, with a weight for each entry. Entries of weight 0 take
/// no part.
struct Factor {
  const std::uint32_t* entries;
  std::span<const std::uint32_t> weights;
  const std::uint32_t* next_entries = entries;  ///< those of the next call, to fetch meanwhile
};

class Kernel {
 public:
  virtual ~Kernel() = default;

  /// The task must outlive the calls that follow.
  virtual void prepare(const Task& task) = 0;

  /// Counts every tail for these base rows, and adds each count to its entry of the table, times
  /// the weight of its columns.
  virtual void tabulate(Mask base_rows, const std::uint32_t* weights, Table table,
                        const Stop& stop) = 0;

  /// Counts every tail for these base rows, and returns the sum of each count times its entry.
  virtual Count multiply(Mask base_rows, Table table, const Stop& stop) = 0;

  /// Pairs the entries of two factors in order, and sums their products, each times the weight in
  /// the first factor. An entry has at most 22 bits, and a weight 10.
  virtual Count product(Factor first, Factor second) = 0;

  [[nodiscard]] virtual Work work() const = 0;
};

std::unique_ptr<Kernel> make_kernel(Simd simd, Frame frame, Capacity capacity);

/// The memory that a kernel takes, on any instruction set.
std::size_t kernel_bytes(Frame frame, Capacity capacity);

}  // namespace nqueens::colour

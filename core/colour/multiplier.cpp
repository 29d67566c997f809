#include "core/colour/multiplier.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace nqueens::colour {
namespace {

/// The lines that one colour may have in a unit. The other colour has their complements, in order.
struct Lines {
  int base_parity;
  Mask base_columns;
  std::array<std::vector<Mask>, 2> rows{};  ///< by parity
  std::vector<OddSet> tail_columns{};

  [[nodiscard]] std::span<const Mask> bases() const { return rows[base_parity]; }
  [[nodiscard]] std::span<const Mask> tails() const { return rows[1 - base_parity]; }
};

}  // namespace

Count Multiplier::count(const Unit& unit, const Stop& stop) {
  const int n = unit.board.size();
  const Colourable colourable(unit.board);
  Lines black{0, unit.black_columns}, white{1, unit.lines(0) ^ unit.black_columns};
  for (const int parity : {0, 1}) {
    const Mask lines = unit.lines(parity);
    for (const Mask tile : subsets(lines & ~unit.core, unit.black_tile_rows(parity))) {
      const Mask rows = tile | (unit.black_rows & lines);
      if (!colourable.rows.allow(rows, lines)) continue;
      black.rows[parity].push_back(rows);
      white.rows[parity].push_back(lines ^ rows);
    }
  }
  std::vector<std::uint32_t> weights;
  const OddSet odd_columns = first_bits(n / 2);
  const Colourable::Lines odd{odd_set(colourable.columns.black), odd_set(colourable.columns.white)};
  for (const OddSet columns : subsets(odd_columns, unit.black_lines(1))) {
    if (unit.weight(columns) == 0 || !odd.allow(columns, odd_columns)) continue;
    weights.push_back(unit.weight(columns));
    black.tail_columns.push_back(columns);
    white.tail_columns.push_back(odd_columns ^ columns);
  }
  if (weights.empty() || black.bases().empty() || black.tails().empty()) return 0;
  weights.resize((weights.size() + kRowAlignment - 1) / kRowAlignment * kRowAlignment);

  const bool black_is_fewer = 2 * (unit.black_lines(0) + unit.black_lines(1)) <= n;
  const Lines &few = black_is_fewer ? black : white, &many = black_is_fewer ? white : black;
  const std::size_t row = weights.size(), per_base = few.tails().size() * row;
  const std::size_t bases = few.bases().size(), most = table_.capacity() / per_base;
  assert(most > 0);
  const std::size_t rounds = (bases + most - 1) / most;
  Count total;
  for (std::size_t round = 0; round < rounds; ++round) {
    const std::size_t first = bases * round / rounds, size = bases * (round + 1) / rounds - first;
    const Task stored{&unit.board, few.base_columns, few.tails(), few.tail_columns};
    kernel_->prepare(stored);
    for (std::size_t i = 0; i < size; ++i) {
      std::uint32_t* const entries = table_.data() + i * per_base;
      std::fill_n(entries, per_base, 0);
      kernel_->tabulate(few.bases()[first + i], weights.data(), {entries, row}, stop);
    }
    const Task streamed{&unit.board, many.base_columns, many.tails().subspan(first, size),
                        many.tail_columns};
    kernel_->prepare(streamed);
    for (std::size_t i = 0; i < many.bases().size(); ++i) {
      total += kernel_->multiply(many.bases()[i], {table_.data() + i * row, per_base}, stop);
    }
  }
  return total;
}

}  // namespace nqueens::colour

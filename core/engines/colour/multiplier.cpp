#include "core/engines/colour/multiplier.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "core/basics/cpu_time.hpp"

namespace nqueens::colour {
namespace {

/// The lines that one colour may have in a unit. The other colour has their complements, in order.
struct Choices {
  const Board* board;
  int base_parity;
  Mask base_columns;
  std::array<std::vector<Mask>, 2> rows{};  ///< by parity
  std::vector<OddSet> tail_columns{};
  std::vector<std::uint32_t> weights{};  ///< of each set of tail columns, for a stored colour

  [[nodiscard]] std::span<const Mask> bases() const { return rows[base_parity]; }
  [[nodiscard]] std::span<const Mask> tails() const { return rows[1 - base_parity]; }
};

/// Returns the choices of black and of white. It leaves out those that the board forbids, and those
/// that weigh nothing in both the unit and its twin.
std::pair<Choices, Choices> choices_of(const Unit& unit, const Unit& twin) {
  const Colourable colourable(unit.board);
  Choices black{&unit.board, 0, unit.black_columns};
  Choices white{&unit.board, 1, unit.lines(0) ^ unit.black_columns};
  for (const int parity : {0, 1}) {
    const Mask lines = unit.lines(parity);
    for (const Mask tile : subsets(lines & ~unit.core, unit.black_tile_rows(parity))) {
      const Mask rows = tile | (unit.black_rows & lines);
      if (!colourable.rows.allow(rows, lines)) continue;
      black.rows[parity].push_back(rows);
      white.rows[parity].push_back(lines ^ rows);
    }
  }
  const int half = unit.board.size() / 2;
  const Colourable::Axis odd{odd_set(colourable.columns.black), odd_set(colourable.columns.white)};
  for (const OddSet columns : subsets(first_bits(half), unit.black_lines(1))) {
    if (!odd.allow(columns, first_bits(half))) continue;
    if (unit.weight(columns) + twin.weight(reversed(columns, half)) == 0) continue;
    black.tail_columns.push_back(columns);
    white.tail_columns.push_back(first_bits(half) ^ columns);
  }
  return {std::move(black), std::move(white)};
}

/// The same colour's lines in the twin, in the same order.
Choices in_twin(Choices lines, const Board& board) {
  lines.board = &board;
  lines.base_columns = twin_columns(lines.base_columns, board.size());
  for (OddSet& columns : lines.tail_columns) columns = reversed(columns, board.size() / 2);
  return lines;
}

}  // namespace

Sample Multiplier::sample(const Unit& unit, Thinning thinning, const Stop& stop) {
  const std::size_t stride = thinning.stride;
  const auto now = [&] { return stride > 1 ? thread_cpu_seconds() : 0; };
  const double start = now();
  double thinned_seconds = 0;
  const int n = unit.board.size();
  const Unit twin = unit.has_twin() ? unit.twin() : Unit{};
  const auto [black, white] = choices_of(unit, twin);
  if (black.tail_columns.empty() || black.bases().empty() || black.tails().empty()) return {};
  const std::size_t row =
      (black.tail_columns.size() + kRowAlignment - 1) / kRowAlignment * kRowAlignment;

  const bool stores_black = has(unit.black_columns, 0);
  const Choices &own = stores_black ? black : white, &streamed = stores_black ? white : black;
  std::vector<Choices> stored;
  const auto store = [&](const Unit& of, Choices lines) {
    for (const OddSet columns : lines.tail_columns)
      lines.weights.push_back(of.weight(stores_black ? columns : first_bits(n / 2) ^ columns));
    lines.weights.resize(row);
    if (std::ranges::max(lines.weights) != 0) stored.push_back(std::move(lines));
  };
  store(unit, own);
  if (unit.has_twin()) store(twin, in_twin(own, twin.board));

  const std::size_t per_base = own.tails().size() * row;
  const std::size_t bases = own.bases().size(), most = table_.capacity() / per_base;
  assert(most > 0);
  const std::size_t rounds = (bases + most - 1) / most;
  Count total;
  for (std::size_t round = 0; round < rounds; ++round) {
    const std::size_t first = bases * round / rounds, size = bases * (round + 1) / rounds - first;
    if (stride > 1) std::fill_n(table_.data(), size * per_base, 0);
    for (const Choices& lines : stored) {
      const Task task{lines.board, lines.base_columns, lines.tails(), lines.tail_columns};
      kernel_->prepare(task);
      thinned_seconds -= now();
      for (std::size_t i = thinning.stored; i < size; i += stride) {
        std::uint32_t* const entries = table_.data() + i * per_base;
        if (&lines == &stored.front()) std::fill_n(entries, per_base, 0);
        kernel_->tabulate(lines.bases()[first + i], lines.weights.data(), {entries, row}, stop);
      }
      thinned_seconds += now();
    }
    const Task task{streamed.board, streamed.base_columns, streamed.tails().subspan(first, size),
                    streamed.tail_columns};
    kernel_->prepare(task);
    thinned_seconds -= now();
    for (std::size_t i = thinning.streamed; i < streamed.bases().size(); i += stride) {
      total += kernel_->multiply(streamed.bases()[i], {table_.data() + i * row, per_base}, stop);
    }
    thinned_seconds += now();
  }
  if (stride == 1) return {total};
  return {.seconds = now() - start + static_cast<double>(stride - 1) * thinned_seconds};
}

}  // namespace nqueens::colour

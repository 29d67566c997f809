// The schedule of a unit of plans 1, 2 and 4.
#include "core/engines/colour/schedule.hpp"

namespace nqueens::colour {
namespace {

std::vector<Product::Match> each_with_itself(std::size_t places) {
  std::vector<Product::Match> matches(places);
  for (std::size_t i = 0; i < places; ++i)
    matches[i].own = matches[i].stored = static_cast<std::uint16_t>(i);
  return matches;
}

/// Returns the tables of black and of white, whose lines are complements, in the same order. It
/// leaves out lines that the board forbids, and those that weigh nothing in the unit and its twin.
std::pair<Step, Step> tables_of(const Unit& unit, const Unit& twin) {
  const Colourable colourable(unit.board);
  Step black{unit.board, unit.black_columns}, white{unit.board, unit.lines(0) ^ unit.black_columns};
  for (const int parity : {0, 1}) {
    const Mask lines = unit.lines(parity);
    for (const Mask tile : subsets(lines & ~unit.core, unit.black_tile_rows(parity))) {
      const Mask rows = tile | (unit.black_rows & lines);
      if (!colourable.rows.allow(rows, lines)) continue;
      (parity == 0 ? black.bases : black.tails).push_back(rows);
      (parity == 0 ? white.tails : white.bases).push_back(lines ^ rows);
    }
  }
  const int half = unit.board.size() / 2;
  const Colourable::Axis odd{odd_set(colourable.columns.black), odd_set(colourable.columns.white)};
  for (const OddSet columns : subsets(first_bits(half), unit.black_lines(1))) {
    if (!odd.allow(columns, first_bits(half))) continue;
    if (unit.weight(columns) + twin.weight(reversed(columns, half)) == 0) continue;
    black.columns.push_back(columns);
    white.columns.push_back(first_bits(half) ^ columns);
  }
  return {std::move(black), std::move(white)};
}

/// Turns one colour's table in a unit into its table in the twin, with entries in the same order.
Step in_twin(Step table, const Board& board) {
  table.board = board;
  table.base_columns = twin_columns(table.base_columns, board.size());
  for (OddSet& columns : table.columns) columns = reversed(columns, board.size() / 2);
  return table;
}

}  // namespace

Schedule schedule_of(const Unit& unit) {
  const Unit twin = unit.has_twin() ? unit.twin() : Unit{};
  auto [own, stored] = tables_of(unit, twin);
  if (own.entries() == 0) return {};
  const bool is_black = has(unit.black_columns, 0);
  if (!is_black) std::swap(own, stored);
  stored.stays = true;
  Schedule schedule;
  schedule.reserve(3);
  schedule.push_back(std::move(stored));

  const auto add = [&](const Unit& of, Step step) {
    const OddSet to_black = is_black ? 0 : first_bits(unit.board.size() / 2);
    Product product{each_with_itself(step.bases.size()), each_with_itself(step.tails.size())};
    product.columns.reserve(step.columns.size());
    for (std::uint16_t i = 0, sets = step.columns.size(); i < sets; ++i) {
      const auto weight = static_cast<std::uint16_t>(of.weight(step.columns[i] ^ to_black));
      if (weight != 0) product.columns.push_back({i, i, weight});
    }
    if (product.columns.empty()) return;
    step.products.push_back(std::move(product));
    schedule.push_back(std::move(step));
  };
  Step of_twin = unit.has_twin() ? in_twin(own, twin.board) : Step();
  add(unit, std::move(own));
  add(twin, std::move(of_twin));
  return schedule;
}

}  // namespace nqueens::colour

#include "core/engines/colour/odd_plan.hpp"

namespace nqueens::colour {
namespace {

/// Returns the odd columns that a pattern names. Its bit i stands for column 2i + 1.
Mask odd_columns_of(std::uint64_t pattern) {
  Mask columns = 0;
  for (const int i : Bits(pattern)) columns |= bit(2 * i + 1);
  return columns;
}

/// Returns the same columns with all but the board's last one in reverse order.
Mask partner_of(Mask columns, int n) {
  return (columns & bit(n - 1)) | reversed(columns & first_bits(n - 1), n - 1);
}

Mask core_of(int n, int tile) { return first_bits(n - tile) << tile / 2; }

}  // namespace

OddPlan::OddPlan(const Problem& problem, std::optional<int> tile)
    : TiledPlan(problem.size(), /*padding=*/problem.size() % 2),
      core_(core_of(size(), tile.value_or(tile_rows(size())))),
      weights_(problem, core_),
      is_paired_(problem.is_whole() && size() % 2 == 0 && size() > 0),
      moved_board_(moved(problem.board())),
      colourable_(moved_board_) {
  deal(std::uint64_t{1} << (std::popcount(core_) + size() / 2));
}

Mask OddPlan::moved(Mask lines) const {
  return size() % 2 == 0 ? reversed(lines, size()) : lines << 1;
}

Board OddPlan::moved(const Board& board) const {
  Board result(padded_size());
  if (padded_size() > size()) result.restrict_row(0, 0);
  for (int row = 0; row < size(); ++row)
    result.restrict_row(std::countr_zero(moved(bit(row))), moved(board.allowed(row)));
  return result;
}

// A unit does not fix the colours of the core's even columns, so it has a weight for each way to
// colour them. Those columns are odd on the moved board, where they give the weight's index.
Unit::Weights OddPlan::weights_of(Mask black_rows, Mask black_odd_columns) const {
  Unit::Weights weights{};
  const Mask free = core_ & kEvenLines;
  const int first_index = free == 0 ? 0 : std::countr_zero(odd_set(moved(free)));
  Mask black = 0;
  do {
    const unsigned weight = weights_.of(black_rows, black_odd_columns | black);
    weights[odd_set(moved(black)) >> first_index] = static_cast<std::uint8_t>(weight);
    black = (black - free) & free;
  } while (black != 0);
  return weights;
}

std::optional<Unit> OddPlan::unit(UnitId id) const {
  const auto number = number_of(id);
  if (!number) return std::nullopt;
  const int core_rows = std::popcount(core_);
  const int first_core_row = (size() - core_rows) / 2;
  const Mask rows = static_cast<Mask>(*number & first_bits(core_rows)) << first_core_row;
  const Mask columns = odd_columns_of(*number >> core_rows);
  const Mask partner = is_paired_ ? partner_of(columns, size()) : columns;
  if (partner > columns) return std::nullopt;

  Unit unit{.board = moved_board_,
            .core = moved(core_),
            .black_rows = moved(rows),
            .black_columns = moved(columns),
            .padding = padded_size() - size()};
  if (!unit.can_be_coloured(colourable_)) return std::nullopt;
  unit.weights = weights_of(rows, columns);
  if (partner != columns) unit.twin_weights = weights_of(rows, partner);
  return unit.has_weight() || unit.has_twin() ? std::optional(unit) : std::nullopt;
}

// On a tiny board the units could be described just as another version's are. The version's number
// keeps their fingerprints apart.
void OddPlan::describe(UnitId id, Digest& digest) const {
  digest.add(4);
  TiledPlan::describe(id, digest);
}

}  // namespace nqueens::colour

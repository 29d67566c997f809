#include "core/engines/dfs/search.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numeric>

namespace nqueens::dfs {
namespace {

void decode(Path path, const FreeRows& rows, Placement& queens) {
  Mask unused = rows.columns;
  const int digits = rows.count - 2;
  for (int depth = 0; depth < digits; ++depth) {
    const auto column = static_cast<std::uint8_t>(path >> digit_position(depth) & 31);
    queens[rows.row[depth]] = column;
    unused ^= bit(column);
  }
  const auto reversed = static_cast<int>(path & 1);
  queens[rows.row[digits + reversed]] = static_cast<std::uint8_t>(std::countr_zero(unused));
  queens[rows.row[digits + 1 - reversed]] = static_cast<std::uint8_t>(std::bit_width(unused) - 1);
}

}  // namespace

Count Search::count(const Board& board, const Stop& stop) {
  if (board.is_dead()) return 0;
  if (board.free_row_count() >= kFewestRows) {
    return kernel_->count(FreeRows(board, Order::kDownwards), stop);
  }
  Count solutions;
  list(board, [&](const Placement&) { solutions += 1; });
  return solutions;
}

// Some corner diagonals get no bit. That does no harm if such a diagonal has only one allowed
// square. If it has more, this counts the solutions with a queen on one of them, and then those
// without.
Count Search::count_outwards(const Board& board, const Stop& stop) {
  if (board.is_dead() || board.free_row_count() < kFewestRows) return count(board, stop);
  const auto square = untracked_square(board);
  if (!square) return kernel_->count(FreeRows(board, Order::kOutwards), stop);
  Board without = board;
  without.restrict_row(square->row, ~bit(square->column));
  return count_outwards(board.with(square->row, square->column), stop) +
         count_outwards(without, stop);
}

void Search::list(const Board& board, const PlacementVisitor& visit, const Stop& stop) {
  if (board.is_dead()) return;
  const int rows = board.free_row_count();
  if (rows == 0) return visit(board.queens());
  if (rows >= kFewestRows && rows <= kMostListedRows) return list_with_kernel(board, visit, stop);
  stop.check();
  const int row = board.first_free_row();
  for (const int column : Bits(board.allowed(row))) list(board.with(row, column), visit, stop);
}

// The tree is always cut at the first two rows. These breadths suit twelve rows with a choice, and
// each further one makes a choice of squares about four times less likely to be free of attacks.
bool Search::is_small(const Board& board, bool listed) const {
  constexpr double kCountedBreadth = 1e13, kListedBreadth = 1e11;
  if ((board.free_rows() & first_bits(2)) != 0) return false;
  int choices = 0;
  for (const int row : Bits(board.free_rows()))
    choices += std::has_single_bit(board.allowed(row)) ? 0 : 1;
  return board.breadth() <=
         std::ldexp(listed ? kListedBreadth : kCountedBreadth, 2 * std::max(0, choices - 12));
}

void Search::list_with_kernel(const Board& board, const PlacementVisitor& visit, const Stop& stop) {
  const FreeRows rows(board, Order::kDownwards);
  assert(kFewestRows <= rows.count && rows.count <= kMostListedRows);
  paths_.clear();
  kernel_->list(rows, paths_, stop);
  if (paths_.empty()) return;
  sort_paths();
  Placement queens = board.queens();
  for (const Path path : sorted_) {
    decode(path, rows, queens);
    visit(queens);
  }
}

// Buckets by the first two rows hold a handful of paths each, which spares most of the
// mispredicted comparisons of one big sort.
void Search::sort_paths() {
  constexpr int kShift = digit_position(1);
  std::array<std::uint32_t, (1 << 2 * kDigitBits) + 1> starts{};
  for (const Path path : paths_) ++starts[(path >> kShift) + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  sorted_.resize(paths_.size());
  for (const Path path : paths_) sorted_[starts[path >> kShift]++] = path;
  for (auto bucket = sorted_.begin(); bucket != sorted_.end();) {
    const auto end = sorted_.begin() + starts[*bucket >> kShift];
    std::sort(bucket, end);
    bucket = end;
  }
}

}  // namespace nqueens::dfs

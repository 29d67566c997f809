#include "core/engines/colour/bases.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace nqueens::colour {
namespace {

constexpr std::size_t kBatch = 64, kMostQueens = kLargestBoard / 2;

/// Sums the squared distances of the lines from a centre. The centre is given doubled, so that it
/// is a whole number, and so the sum comes out four times too large.
int spread(std::uint64_t lines, int centre) {
  int sum = 0;
  for (const int line : Bits(lines)) sum += (2 * line - centre) * (2 * line - centre);
  return sum;
}

}  // namespace

BaseLister::BaseLister(Frame frame, const SquareTable& squares)
    : frame_(frame), squares_(squares), stack_(kBatch * kMostQueens * kMostQueens) {}

void BaseLister::prepare(const Task& task) {
  task_ = &task;
  const int queens = std::popcount(task.base_columns) + task.tail_queens();
  // The test in bases.hpp costs more than it saves if this colour has under two thirds of the
  // queens, or if it has only a few.
  crowded_ = task.tail_queens() > 0 && 3 * queens >= 2 * frame_.n && queens >= 15;
  if (!crowded_) return;
  const int last_column = 2 * static_cast<int>(std::bit_width(std::ranges::max(task.tail_columns)));
  centre_ = {frame_.rows - 1, std::max(frame_.n, last_column) - 1};
  int of_rows = 0, of_columns = 0;
  for (const Mask rows : task.tail_rows) of_rows = std::max(of_rows, spread(rows, centre_.row));
  for (const OddSet columns : task.tail_columns) {
    int sum = 0;
    for (const int i : Bits(columns)) sum += spread(std::uint64_t{2} << 2 * i, centre_.column);
    of_columns = std::max(of_columns, sum);
  }
  tail_spread_ = of_rows + of_columns;

  // Lists the colour's diagonals. Each is found by its first square, in the top row or at one side.
  const int parity = (std::countr_zero(task.tail_rows.front()) + 1) % 2;  // of row + column
  nearest_ = {};
  for (int row = 0; row < frame_.rows; ++row) {
    for (int column = (row + parity) % 2; column < frame_.columns; column += 2) {
      const int down = 2 * row - centre_.row, across = 2 * column - centre_.column;
      const auto [falling, rising] = squares_[row][column];
      if (row == 0 || column == 0)
        nearest_[0].push_back({{falling, 0}, (down - across) * (down - across)});
      if (row == 0 || column == frame_.columns - 1)
        nearest_[1].push_back({{0, rising}, (down + across) * (down + across)});
    }
  }
  for (std::vector<Line>& lines : nearest_) std::sort(lines.begin(), lines.end());
}

bool BaseLister::has_room(Diagonals taken, int queens, int most_spread) const {
  int sum = 0;
  for (const std::vector<Line>& lines : nearest_) {
    int left = queens;
    for (const Line& line : lines) {
      const int used = static_cast<int>(left > 0) & static_cast<int>(!taken.meets(line.bit));
      sum += used * line.spread;
      left -= used;
    }
    if (left > 0) return false;
  }
  return sum <= 2 * most_spread;
}

void BaseLister::list(Mask rows, const Output& output, const Stop& stop) {
  if (crowded_ && !has_room({}, std::popcount(rows) + task_->tail_queens(),
                            spread(rows, centre_.row) +
                                spread(task_->base_columns, centre_.column) + tail_spread_)) {
    return;
  }
  output_ = &output;
  delivered_ = 0;
  const Partial empty{{}, task_->base_columns};
  place({&empty, 1}, rows, stack_.data(), stop);
  if (delivered_ != 0) output.take(delivered_);
}

// Adds a queen in the next row to each parent. It tries every free column, whether or not that is
// attacked, so that there is no branch to mispredict.
void BaseLister::place(std::span<const Partial> parents, Mask rows, Partial* children,
                       const Stop& stop) {
  if (rows == 0) return deliver(parents);
  const int row = std::countr_zero(rows);
  const Mask allowed = task_->board->allowed(row);
  const Diagonals* const squares = squares_[row].data();
  for (std::size_t at = 0; at < parents.size(); at += kBatch) {
    if (at != 0) stop.check();
    Partial* end = children;
    assert(children + kBatch * kMostQueens <= stack_.data() + stack_.size());
    for (const auto [taken, columns] : parents.subspan(at, std::min(kBatch, parents.size() - at))) {
      for (const int column : Bits(columns & allowed)) {
        const Diagonals own = squares[column];
        *end = {{taken.falling | own.falling, taken.rising | own.rising}, columns ^ bit(column)};
        end += taken.meets(own) ? 0 : 1;
      }
    }
    place({children, end}, rows & (rows - 1), end, stop);
  }
}

void BaseLister::deliver(std::span<const Partial> bases) {
  for (const Partial& base : bases) {
    if (crowded_ && !has_room(base.taken, task_->tail_queens(), tail_spread_)) continue;
    if (delivered_ == output_->falling.size()) output_->take(std::exchange(delivered_, 0));
    output_->falling[delivered_] = base.taken.falling;
    output_->rising[delivered_++] = base.taken.rising;
  }
}

}  // namespace nqueens::colour

// Lists the placements of a base, less those that no tail can complete.
//
// Measure rows, columns and diagonals from the centre. Wherever a queen stands,
//
//     falling^2 + rising^2 = 2 * (row^2 + column^2),
//
// so its lines alone fix that sum over a tail. A base that leaves only distant diagonals free
// forces a greater one. This spares the search of a colour that has far more than half of the
// queens.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/basics/stop.hpp"
#include "core/engines/colour/diagonals.hpp"
#include "core/engines/colour/task.hpp"

namespace nqueens::colour {

class BaseLister {
 public:
  /// Where placements go. `take` is called with their number whenever it is full, and at the end.
  struct Output {
    std::span<std::uint32_t> falling, rising;
    std::function<void(std::size_t)> take;
  };

  BaseLister(Frame frame, const SquareTable& squares);

  /// The task must outlive the calls that follow.
  void prepare(const Task& task);
  void list(Mask rows, const Output& output, const Stop& stop);

 private:
  struct Partial {
    Diagonals taken;
    Mask columns;  ///< still free
  };

  /// One diagonal, and four times the square of its distance from the centre.
  struct Line {
    Diagonals bit;
    int spread;
    bool operator<(const Line& other) const { return spread < other.spread; }
  };

  void place(std::span<const Partial> parents, Mask rows, Partial* children, const Stop& stop);
  void deliver(std::span<const Partial> bases);
  [[nodiscard]] bool has_room(Diagonals taken, int queens, int most_spread) const;

  Frame frame_;
  const SquareTable& squares_;
  std::vector<Partial> stack_;

  const Task* task_ = nullptr;
  bool crowded_ = false;
  Square centre_{};      ///< twice the row and column from which distances are measured
  int tail_spread_ = 0;  ///< the greatest spread of any tail's rows and columns

  /// The diagonals of the task's colour in each direction, nearest to the centre first.
  std::array<std::vector<Line>, 2> nearest_{};

  const Output* output_ = nullptr;
  std::size_t delivered_ = 0;
};

}  // namespace nqueens::colour

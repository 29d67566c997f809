// Chooses how many placements the lists of one depth should hold.
//
// Long lists waste fewer lanes, and short ones stay in the cache. What is best depends on the
// machine and on what its other cores are doing, so it is measured during the count itself: now and
// then, the kernel's calls alternate between the present size and a rival of half or twice that.
// The size changes no value.
#pragma once

#include <cstddef>

namespace nqueens::colour {

class ListSizer {
 public:
  /// The size starts at `first`. It never changes if `least` equals `most`.
  ListSizer(std::size_t first, std::size_t least, std::size_t most)
      : size_(first), least_(least), most_(most) {}

  [[nodiscard]] bool is_fixed() const { return least_ == most_; }

  /// The size for the next call.
  [[nodiscard]] std::size_t next() const { return tries_rival() ? rival() : size_; }

  /// Reports the call's time and its number of placements. That number does not depend on the size,
  /// so their ratio compares the sizes.
  void report(double seconds, double placements);

  /// The calls from here on are of another kind than those before, and cannot be compared with
  /// them.
  void start_task() { calls_ += calls_ % 2; }

 private:
  [[nodiscard]] std::size_t rival() const;
  [[nodiscard]] bool tries_rival() const;
  void judge();

  std::size_t size_, least_, most_;
  bool upwards_ = true;
  int defeats_ = 0;          ///< how many rivals have lost in a row
  double rest_seconds_ = 0;  ///< until the next trial

  // The trial that is in progress.
  std::size_t calls_ = 0;
  double first_seconds_ = 0, first_pace_ = 0;  ///< of a pair's first call
  struct Sums {
    double pairs = 0, seconds = 0;
    double gain = 0, squares = 0;  ///< of the seconds that the rival saved in each pair
  } trial_;
};

}  // namespace nqueens::colour

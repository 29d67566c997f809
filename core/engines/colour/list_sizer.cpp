#include "core/engines/colour/list_sizer.hpp"

#include <algorithm>
#include <cmath>

namespace nqueens::colour {
namespace {

// A trial compares pairs of calls, one at each size. Two calls differ by about 10% by chance, so
// kMostPairs can show a gain of 1%. A trial ends sooner if its result is already clear.
constexpr double kFewestPairs = 8, kMostPairs = 128, kClearInDeviations = 3, kLeastGain = 0.01;

/// Once the half size and the double size have both lost, trials take only a twentieth of the time.
constexpr double kRestPerTrial = 20;

}  // namespace

std::size_t ListSizer::rival() const {
  return std::clamp(upwards_ ? 2 * size_ : size_ / 2, least_, most_);
}

// The order is own, rival, rival, own, so that a drift in the calls' pace cancels.
bool ListSizer::tries_rival() const { return rest_seconds_ <= 0 && (calls_ + 1) % 4 >= 2; }

void ListSizer::report(double seconds, double placements) {
  if (rest_seconds_ > 0) {
    rest_seconds_ -= seconds;
    return;
  }
  const double pace = placements > 0 ? seconds / placements : 0;
  const bool was_rival = tries_rival();
  if (calls_++ % 2 == 0) {
    first_seconds_ = seconds;
    first_pace_ = pace;
    return;
  }
  if (pace <= 0 || first_pace_ <= 0) return;
  // A call that the system interrupted must not decide a trial.
  const double fall = std::clamp(std::log(first_pace_ / pace), -0.3, 0.3);
  const double weight = 2 * std::min(seconds, first_seconds_);
  const double gain = weight * (was_rival ? fall : -fall);
  trial_.pairs += 1;
  trial_.seconds += weight;
  trial_.gain += gain;
  trial_.squares += gain * gain;
  const double variance = trial_.squares - trial_.gain * trial_.gain / trial_.pairs;
  const bool clear = trial_.gain * trial_.gain > kClearInDeviations * kClearInDeviations * variance;
  if (trial_.pairs >= (clear ? kFewestPairs : kMostPairs)) judge();
}

void ListSizer::judge() {
  if (trial_.gain > kLeastGain * trial_.seconds && rival() != size_) {
    size_ = rival();
    defeats_ = 1;  // the size that it has just left
  } else {
    upwards_ = !upwards_;
    if (++defeats_ >= 2) rest_seconds_ = kRestPerTrial * trial_.seconds;
  }
  calls_ = 0;
  trial_ = {};
}

}  // namespace nqueens::colour

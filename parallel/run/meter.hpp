// How far a count has come, by its plan's model of each piece's effort.
#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "core/plan/plan.hpp"
#include "parallel/run/progress.hpp"

namespace nqueens {

class Meter {
 public:
  enum class Share : std::uint8_t { kToDo, kEarlier, kNone };

  explicit Meter(const Plan& plan) : plan_(plan), shares_(plan.pieces(), Share::kToDo) {}

  /// Says whose work a piece is. Call it before any piece is noted.
  void set(PieceId piece, Share share) { shares_[piece] = share; }

  /// Notes that this run or another has finished the piece. It may be called from any thread.
  void note(PieceId piece) {
    const std::scoped_lock lock(mutex_);
    unread_.push_back(piece);
  }

  /// Returns the headway. Modelling the pieces takes a moment, so it is done here and not in
  /// note().
  Headway read() {
    for (; modelled_ < shares_.size(); ++modelled_) {
      const double effort = shares_[modelled_] == Share::kNone ? 0 : plan_.effort(modelled_);
      headway_.total += effort;
      headway_.earlier += shares_[modelled_] == Share::kEarlier ? effort : 0;
    }
    std::unique_lock lock(mutex_);
    const std::vector<PieceId> pieces = std::exchange(unread_, {});
    lock.unlock();
    for (const PieceId piece : pieces) headway_.done += plan_.effort(piece);
    return headway_;
  }

 private:
  const Plan& plan_;
  std::vector<Share> shares_;
  PieceId modelled_ = 0;
  Headway headway_{.total = 0};
  std::mutex mutex_;
  std::vector<PieceId> unread_;
};

}  // namespace nqueens

#include "parallel/checkpoint/pool.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

namespace nqueens::checkpoint {
namespace {

/// Runs beat every two seconds. A gap of over an hour is taken for an outage, and not for a habit.
constexpr double kLeastGap = 2, kMostGap = 3600;

/// News may need two copies: one to a hub, and one from it.
constexpr double kGapsAhead = 2;

/// A peer is dead after so many of its usual gaps.
constexpr double kGapsOfSilence = 4;

/// With this many free pieces for each that others claim, two runs seldom pick the same one, so a
/// claim need not ripen.
constexpr std::size_t kPlenty = 8;

/// It keeps a heartbeat small.
constexpr std::size_t kMostClaimed = 20'000;

}  // namespace

Pool::Pool(PieceId pieces, PieceId start, std::string name, double now)
    : name_(std::move(name)),
      random_(std::hash<std::string>()(name_)),
      states_(pieces, State::kFree),
      free_(pieces),
      untaken_(pieces),
      cursor_(start),
      started_(now) {}

void Pool::set(PieceId piece, State state) {
  const State old = std::exchange(states_[piece], state);
  free_ += (state == State::kFree ? 1 : 0) - (old == State::kFree ? 1 : 0);
  untaken_ -= old < State::kBegun && state >= State::kBegun ? 1 : 0;
  if ((old == State::kClaimed || old == State::kBegun) && state != State::kBegun) own_.erase(piece);
}

bool Pool::strike(PieceId piece) {
  if (states_[piece] == State::kStruck) return false;
  set(piece, State::kStruck);
  return true;
}

void Pool::hear(const std::vector<const Heartbeat*>& others, double now) {
  std::map<std::string, Peer> peers;
  for (const Heartbeat* beat : others) {
    const auto known = peers_.find(beat->file);
    // A newcomer may have been dead for long. Its own time shows that, if the clocks agree.
    Peer& peer = peers[beat->file] =
        known != peers_.end()
            ? std::move(known->second)
            : Peer{beat->time, std::min(now, beat->time), std::max(gap_, kLeastGap), beat->claims};
    if (beat->time <= peer.time) continue;  // a stale copy, or no news
    peer = {beat->time, now,
            std::clamp(std::max(now - peer.heard, peer.gap / 2), kLeastGap, kMostGap),
            beat->claims};
  }
  peers_ = std::move(peers);
}

void Pool::yield_to(const std::string& name, const Claim& claim) {
  const std::size_t end = std::min(claim.last + std::size_t{1}, states_.size());
  for (PieceId piece = claim.first; piece < end; ++piece) {
    const State state = states_[piece];
    if (state == State::kFree ||
        (state == State::kClaimed &&
         std::tie(claim.time, name) < std::tie(own_.at(piece).time, name_))) {
      set(piece, State::kOthers);
      others_.push_back(piece);
    }
  }
}

void Pool::review(const std::vector<const Heartbeat*>& others, double now) {
  hear(others, now);
  for (const PieceId piece : std::exchange(others_, {})) {
    if (states_[piece] == State::kOthers) set(piece, State::kFree);
  }
  live_ = 0;
  gap_ = 0;
  for (const auto& [name, peer] : peers_) {
    if (now - peer.heard > kGapsOfSilence * peer.gap) continue;
    ++live_;
    gap_ = std::max(gap_, peer.gap);
    for (const Claim& claim : peer.claims) yield_to(name, claim);
  }
  std::erase_if(queue_, [&](PieceId piece) { return states_[piece] != State::kClaimed; });
}

void Pool::extend(double now) {
  const double rate = static_cast<double>(begun_) / std::max(now - started_, kLeastGap);
  const auto wanted = static_cast<std::size_t>(std::ceil(rate * (kGapsAhead * gap_ + kLeastGap)));
  while (free_ > 0 && queue_.size() < std::min(wanted, kMostClaimed)) claim_next(now);
}

// Neighbouring pieces share work, so a run goes upwards until it meets another, and then jumps.
void Pool::claim_next(double now) {
  while (states_[cursor_] != State::kFree) {
    if (states_[cursor_] != State::kOthers) {
      cursor_ = (cursor_ + 1) % states_.size();
      continue;
    }
    while (states_[cursor_] != State::kFree) cursor_ = random_() % states_.size();
  }
  const bool scarce = free_ < kPlenty * others_.size();
  set(cursor_, State::kClaimed);
  own_[cursor_] = {now, scarce ? now + kGapsAhead * gap_ : 0};
  queue_.push_back(cursor_);
}

std::optional<PieceId> Pool::take(double now) {
  while (!queue_.empty() && states_[queue_.front()] != State::kClaimed) queue_.pop_front();
  if (queue_.empty() && free_ > 0) claim_next(now);
  if (queue_.empty() || own_.at(queue_.front()).ripe > now) return std::nullopt;
  const PieceId piece = queue_.front();
  queue_.pop_front();
  set(piece, State::kBegun);
  own_.at(piece).time = 0;
  ++begun_;
  return piece;
}

std::vector<Claim> Pool::claims() const {
  std::vector<Claim> claims;
  for (const auto& [piece, own] : own_) {
    if (!claims.empty() && claims.back().last + 1 == piece && claims.back().time == own.time) {
      claims.back().last = piece;
    } else {
      claims.push_back({piece, piece, own.time});
    }
  }
  return claims;
}

}  // namespace nqueens::checkpoint

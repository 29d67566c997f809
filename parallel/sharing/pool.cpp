#include "parallel/sharing/pool.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <tuple>
#include <utility>

namespace nqueens::checkpoint {
namespace {

/// The time between a run's looks at the others is a sixteenth of its age, within these bounds. So
/// a short count is shared finely, and a long one costs the disk little.
constexpr double kLeastPeriod = 0.01, kMostPeriod = 2, kPeriodsInAge = 16;

/// A gap between a peer's heartbeats of over an hour is an outage. It does not count as usual.
constexpr double kMostGap = 3600;

/// Claims hold times below 2^32, so a later one is not followed.
constexpr double kLatestTime = 4e9;

/// A run claims work for two gaps ahead, since news may need two copies: to a hub, and from it.
constexpr double kGapsAhead = 2;

/// A peer is taken for dead after a silence of four times its longest recent gap. The silence must
/// also last two seconds, since a busy machine may keep a live run waiting.
constexpr double kGapsOfSilence = 4, kLeastSilence = 2;

/// With this many free pieces for each that others claim, two runs seldom pick the same one. A run
/// then begins a piece without waiting for the others to hear of its claim.
constexpr std::size_t kPlenty = 8;

/// A limit on the stretches of pieces that one run claims, which keeps its heartbeat small. A fast
/// run's stretches are long, so this does not limit its rate.
constexpr std::size_t kMostClaims = 20'000;

double period_at(double elapsed) {
  return std::clamp(elapsed / kPeriodsInAge, kLeastPeriod, kMostPeriod);
}

/// The median of the last three gaps, so that one pause does not count.
double usual(std::array<double, 3> gaps) {
  std::ranges::sort(gaps);
  return gaps[1];
}

}  // namespace

Pool::Pool(PieceId pieces, PieceId start, std::string name)
    : name_(std::move(name)),
      random_(std::hash<std::string>()(name_)),
      states_(pieces, State::kFree),
      free_(pieces),
      untaken_(pieces),
      cursor_(start) {
  assert(start < pieces);
}

void Pool::set(PieceId piece, State state) {
  assert(piece < states_.size());
  const State old = std::exchange(states_[piece], state);
  if (old == State::kFree) --free_;
  if (state == State::kFree) ++free_;
  if (old < State::kBegun && state >= State::kBegun) --untaken_;
  const bool was_own = old == State::kClaimed || old == State::kBegun;
  if (was_own && state != State::kBegun) own_.erase(piece);
}

bool Pool::strike(PieceId piece) {
  assert(piece < states_.size());
  if (states_[piece] >= State::kStruck) return false;
  set(piece, State::kStruck);
  return true;
}

void Pool::set_time(double elapsed, double unix_time) {
  assert(elapsed >= elapsed_);
  const double lapse = elapsed - elapsed_;
  elapsed_ = elapsed;
  const double awake = std::min(lapse, 2 * period_at(awake_) + kLeastSilence / 8);
  awake_ += awake;
  const bool has_only_waited = was_refused_ && begun_ == begun_before_;
  if (!has_only_waited) working_ += awake;
  was_refused_ = false;
  begun_before_ = begun_;
  stamp_ = std::max(stamp_ + lapse, std::min(unix_time, kLatestTime));
}

void Pool::hear(const Heartbeat& beat) {
  const auto [place, is_new] = peers_.try_emplace(beat.file);
  Peer& peer = place->second;
  peer.last_review = reviews_;
  if (!is_new && beat.time <= peer.beat.time) return;  // a stale copy, or no news
  if (is_new) {
    peer.gaps.fill(gap_);
  } else {
    peer.gaps = {peer.gaps[1], peer.gaps[2], std::min(awake_ - peer.heard, kMostGap)};
  }
  peer.beat = beat;
  peer.heard = awake_;
  peer.has_changed = !is_new;
  if (beat.time < kLatestTime) stamp_ = std::max(stamp_, beat.time);
}

// A heartbeat that has never changed may be that of a run which died long ago. It gets only the
// time that a live run would need to show itself.
bool Pool::is_live(const Peer& peer) const {
  const double period = period_at(peer.beat.elapsed);
  const double least = peer.has_changed ? std::max(kGapsOfSilence * period, kLeastSilence)
                                        : 1.5 * period + kLeastSilence / 4;
  return awake_ - peer.heard <= std::max(least, kGapsOfSilence * std::ranges::max(peer.gaps));
}

void Pool::yield_to(const std::string& name, const Claim& claim) {
  const std::size_t end = std::min(claim.last + std::size_t{1}, states_.size());
  for (PieceId piece = claim.first; piece < end; ++piece) {
    const State state = states_[piece];
    const bool has_later_claim = state == State::kClaimed &&
                                 std::tie(claim.time, name) < std::tie(own_.at(piece).time, name_);
    if (state == State::kFree || has_later_claim) {
      set(piece, State::kOthers);
      others_.push_back(piece);
    }
  }
}

void Pool::review(const std::vector<const Heartbeat*>& others) {
  ++reviews_;
  for (const Heartbeat* beat : others) hear(*beat);
  std::erase_if(peers_, [&](const auto& entry) { return entry.second.last_review != reviews_; });
  for (const PieceId piece : std::exchange(others_, {})) {
    if (states_[piece] == State::kOthers) set(piece, State::kFree);
  }
  live_ = 0;
  gap_ = 0;
  others_rate_ = 0;
  for (const auto& [name, peer] : peers_) {
    if (!is_live(peer)) continue;
    ++live_;
    others_rate_ += peer.beat.rate;
    gap_ = std::max(gap_, usual(peer.gaps));
    for (const Claim& claim : peer.beat.claims) yield_to(name, claim);
  }
  std::erase_if(queue_, [&](PieceId piece) { return states_[piece] != State::kClaimed; });
}

// When news arrives quickly, the risk of doing a piece twice costs less than waiting to hear of it.
bool Pool::has_quick_news() const { return gap_ < 2 * kMostPeriod; }

double Pool::rate() const { return static_cast<double>(begun_) / std::max(working_, kLeastPeriod); }

// Towards the end the runs confer more often again, so that they all end together.
double Pool::period() const {
  constexpr double kMostPeriodsInAge = 500;
  if (live_ == 0 || begun_ == 0) return period_at(awake_);
  const double seconds_left = static_cast<double>(untaken_) / (rate() + others_rate_);
  return period_at(std::clamp(seconds_left, awake_ * kPeriodsInAge / kMostPeriodsInAge, awake_));
}

void Pool::extend() {
  const auto wanted = static_cast<std::size_t>(std::ceil(rate() * kGapsAhead * (gap_ + period())));
  const double share = begun_ == 0 ? 0 : rate() / (rate() + others_rate_);
  const std::size_t most = std::min(wanted, static_cast<std::size_t>(share * untaken_) + 1);
  std::size_t stretches = heartbeat().claims.size();
  while (free_ > 0 && queue_.size() < most && stretches < kMostClaims) {
    const PieceId next = cursor_;
    claim_next();
    if (queue_.back() != next) ++stretches;
  }
  // Pieces differ in length, so a run may have claimed more than its share of the last ones.
  for (; has_quick_news() && queue_.size() > most; queue_.pop_back()) {
    if (states_[queue_.back()] == State::kClaimed) set(queue_.back(), State::kFree);
  }
}

// Neighbouring pieces share work, so a run goes upwards. When it meets another's work it jumps,
// since to go on would be to follow that run, and to do each of its pieces just after it.
void Pool::claim_next() {
  assert(free_ > 0);  // or the search for a free piece would never end
  while (states_[cursor_] == State::kExcluded) cursor_ = (cursor_ + 1) % states_.size();
  while (states_[cursor_] != State::kFree) cursor_ = random_() % states_.size();
  const bool scarce = !has_quick_news() && free_ < kPlenty * others_.size();
  set(cursor_, State::kClaimed);
  own_[cursor_] = {stamp_, scarce ? awake_ + kGapsAhead * gap_ : 0};
  queue_.push_back(cursor_);
  cursor_ = (cursor_ + 1) % states_.size();
}

std::optional<PieceId> Pool::take() {
  while (!queue_.empty() && states_[queue_.front()] != State::kClaimed) queue_.pop_front();
  if (queue_.empty() && free_ > 0) claim_next();
  was_refused_ = queue_.empty() || own_.at(queue_.front()).ripe > awake_;
  if (was_refused_) return std::nullopt;
  const PieceId piece = queue_.front();
  queue_.pop_front();
  set(piece, State::kBegun);
  own_.at(piece).time = 0;
  ++begun_;
  return piece;
}

Heartbeat Pool::heartbeat() const {
  std::vector<Claim> claims;
  for (const auto& [piece, own] : own_) {
    if (!claims.empty() && claims.back().last + 1 == piece && claims.back().time == own.time) {
      claims.back().last = piece;
    } else {
      claims.push_back({piece, piece, own.time});
    }
  }
  return {.time = stamp_, .claims = std::move(claims), .elapsed = elapsed_, .rate = rate()};
}

}  // namespace nqueens::checkpoint

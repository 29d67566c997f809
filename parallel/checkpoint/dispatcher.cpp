#include "parallel/checkpoint/dispatcher.hpp"

#include <utility>

#include "parallel/host/build.hpp"
#include "parallel/host/machine.hpp"
#include "parallel/run/progress.hpp"

namespace nqueens {
namespace {

constexpr double kSaveEverySeconds = 2;

double effort_of(const Plan& plan, const std::vector<PieceId>& pieces) {
  double total = 0;
  for (const PieceId piece : pieces) total += plan.effort(piece);
  return total;
}

}  // namespace

checkpoint::Site site_of(const Resources& resources) {
  return {host_name(), version(), std::string(name_of(resources.simd)), resources.threads,
          build::kCommit};
}

Dispatcher::Dispatcher(const Job& job, Batch batch, std::vector<PieceId> pending,
                       std::vector<PieceId> earlier)
    : job_(job),
      batch_(std::move(batch)),
      pending_(std::move(pending)),
      earlier_(std::move(earlier)) {
  add_site(site_of(job.resources));
}

int Dispatcher::add_site(const checkpoint::Site& site) {
  if (batch_.checkpoint.empty()) return 0;
  journals_.emplace_back(batch_.checkpoint, checkpoint::Header{.scheme = job_.scheme.id(),
                                                               .run = run_id_,
                                                               .shard = batch_.shard,
                                                               .shards = batch_.shards,
                                                               .site = site});
  return static_cast<int>(journals_.size()) - 1;
}

std::optional<PieceId> Dispatcher::take() {
  const std::scoped_lock lock(mutex_);
  if (taken_ == pending_.size()) return std::nullopt;
  return pending_[taken_++];
}

std::vector<PieceId> Dispatcher::take_run(std::size_t most, int threads) {
  const std::scoped_lock lock(mutex_);
  const std::size_t left = pending_.size() - taken_,
                    size = std::min({most, left, left / 8 / threads + 1});
  const auto run = std::span(pending_).subspan(std::exchange(taken_, taken_ + size), size);
  return {run.begin(), run.end()};
}

void Dispatcher::hear_from(int site, bool ended) {
  if (!journals_.empty()) journals_[site].note_life(ended);
}

std::size_t Dispatcher::untaken() {
  const std::scoped_lock lock(mutex_);
  return pending_.size() - taken_;
}

void Dispatcher::finish(const PieceResult& result, int site) {
  if (!journals_.empty()) {
    journals_[site].add({result.piece, result.value, result.cpu_seconds, clock_.seconds()});
  }
  const double effort = job_.resources.progress ? job_.scheme.plan->effort(result.piece) : 0;
  const std::scoped_lock lock(mutex_);
  ++finished_;
  sum_ += result.value;
  cpu_seconds_ += result.cpu_seconds;
  effort_done_ += effort;
}

void Dispatcher::tick() {
  if (clock_.seconds() - saved_at_ >= kSaveEverySeconds) {
    hear_from(0, /*ended=*/false);
    save();
    saved_at_ = clock_.seconds();
  }
  if (job_.resources.progress) report_progress();
}

void Dispatcher::save() {
  for (checkpoint::Journal& journal : journals_) journal.save();
}

void Dispatcher::report_progress() {
  if (!effort_pending_) {
    effort_pending_ = effort_of(*job_.scheme.plan, pending_);
    effort_earlier_ = effort_of(*job_.scheme.plan, earlier_);
  }
  std::unique_lock lock(mutex_);
  const double done = effort_done_;
  lock.unlock();
  job_.resources.progress(
      progress_of(effort_earlier_, done, effort_earlier_ + *effort_pending_, clock_.seconds()));
}

void execute_here(const Job& job, Dispatcher& dispatcher) { run_pieces(job, dispatcher); }

}  // namespace nqueens

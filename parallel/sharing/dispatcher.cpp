#include "parallel/sharing/dispatcher.hpp"

#include <cassert>

namespace nqueens {
namespace {

/// Runs that start together cannot see each other yet, so each starts at a piece of its own.
PieceId first_piece(const std::string& run, PieceId pieces) {
  return run.empty() ? 0 : std::hash<std::string>()(run) % pieces;
}

}  // namespace

Dispatcher::Dispatcher(const Job& job, checkpoint::Folder* folder, const checkpoint::Shards& shards)
    : job_(job),
      folder_(folder),
      name_(folder != nullptr ? checkpoint::random_id() : ""),
      meter_(*job.scheme.plan),
      pool_(job.scheme.plan->pieces(), first_piece(name_, job.scheme.plan->pieces()), name_) {
  if (folder == nullptr) return;
  const checkpoint::Header header{
      .scheme = job.scheme.id(), .run = name_, .shards = shards, .ask = folder->ask()};
  const checkpoint::Account* const account =
      folder->evidence().find(job.scheme.problem, *job.scheme.engine);
  for (PieceId piece = 0; piece < header.scheme.pieces; ++piece) {
    const bool ours = shards.has_piece(piece);
    if (ours && (account == nullptr || account->counted(piece) == nullptr)) continue;
    pool_.exclude(piece);
    meter_.set(piece, ours ? Meter::Share::kEarlier : Meter::Share::kNone);
  }
  recorder_.emplace(folder->path(), header, folder->evidence().failed_self_tests(), job.resources);
  confer();
  folder->reader().parser().on_piece = [this](const checkpoint::Account& of, PieceId piece) {
    if (&of != folder_->evidence().find(job_.scheme.problem, *job_.scheme.engine)) return;
    const std::scoped_lock lock(mutex_);
    strike(piece);
  };
}

Dispatcher::~Dispatcher() {
  if (folder_ != nullptr) folder_->reader().parser().on_piece = nullptr;
}

std::optional<PieceId> Dispatcher::take() {
  const std::scoped_lock lock(mutex_);
  return pool_.take();
}

std::optional<std::vector<PieceId>> Dispatcher::take_stretch(std::size_t most, int threads) {
  assert(most > 0 && threads > 0);
  std::unique_lock lock(mutex_);
  if (pool_.untaken() == 0) return std::nullopt;
  const std::size_t size = std::min(most, pool_.untaken() / 8 / threads + 1);
  std::vector<PieceId> stretch;
  while (stretch.size() < size) {
    const std::optional<PieceId> piece = pool_.take();
    if (!piece) break;
    stretch.push_back(*piece);
  }
  if (stretch.empty()) changed_.wait_for(lock, std::chrono::milliseconds(50));
  return stretch;
}

void Dispatcher::distrust(int site) {
  has_distrusted_a_gpu_ = true;
  if (recorder_) recorder_->record_failed_self_test(site);
}

std::size_t Dispatcher::untaken() {
  const std::scoped_lock lock(mutex_);
  return pool_.untaken();
}

void Dispatcher::strike(PieceId piece) {
  if (pool_.strike(piece) && job_.resources.progress) meter_.note(piece);
}

void Dispatcher::finish(const PieceResult& result, int site) {
  if (result.piece >= job_.scheme.plan->pieces())
    throw std::runtime_error("a result is for no piece of the plan");
  if (recorder_) {
    recorder_->add(site + result.gpu, {.piece = result.piece,
                                       .value = result.value,
                                       .cpu_seconds = result.cpu_seconds,
                                       .elapsed = clock_.seconds(),
                                       .gpu_seconds = result.gpu_seconds});
  }
  const std::scoped_lock lock(mutex_);
  ++totals_.pieces;
  totals_.sum += result.value;
  totals_.cpu_seconds += result.cpu_seconds;
  totals_.gpu_seconds += result.gpu_seconds;
  strike(result.piece);
}

void Dispatcher::tick() {
  if (folder_ == nullptr || clock_.seconds() < next_conference_) return;
  folder_->look_if_due();
  // After a failed self-test the run is about to end, with a message that names the GPU. To confer
  // would end it first, over the discard that it has just written.
  if (!has_distrusted_a_gpu_) confer();
}

// The claims are read off before the receipts are saved. So other runs find each piece either
// claimed or recorded, and never in between.
void Dispatcher::confer() {
  constexpr double kSyncEverySeconds = 1.9;  // just under the longest period
  assert(folder_ != nullptr && recorder_);
  const auto others = folder_->others_at(job_.scheme, name_);
  const double now = clock_.seconds();
  std::unique_lock lock(mutex_);
  pool_.set_time(now, unix_seconds());
  pool_.review(others);
  pool_.extend();
  const checkpoint::Heartbeat beat = pool_.heartbeat();
  next_conference_ = now + pool_.period();
  lock.unlock();
  changed_.notify_all();
  recorder_->save(/*sync=*/false);
  recorder_->publish(beat);
  if (now - synced_at_ < kSyncEverySeconds) return;
  synced_at_ = now;
  recorder_->save(/*sync=*/true);
}

void execute_here(const Job& job, Dispatcher& dispatcher) { run_pieces(job, dispatcher); }

}  // namespace nqueens

#include "parallel/checkpoint/dispatcher.hpp"

#include <utility>

#include "parallel/run/progress.hpp"

namespace nqueens {
namespace {

constexpr double kSaveEverySeconds = 2;

/// Runs that start together cannot see each other yet, so each starts at a piece of its own.
PieceId first_piece(const std::string& run, PieceId pieces) {
  return run.empty() ? 0 : std::hash<std::string>()(run) % pieces;
}

}  // namespace

Dispatcher::Dispatcher(const Job& job, checkpoint::Folder* folder, checkpoint::Shards shards)
    : job_(job),
      folder_(folder),
      header_{.run = folder != nullptr ? checkpoint::random_id() : "", .shards = std::move(shards)},
      pool_(job.scheme.plan->pieces(), first_piece(header_.run, job.scheme.plan->pieces()),
            header_.run, unix_seconds()),
      earlier_(job.scheme.plan->pieces()) {
  if (folder == nullptr) return;
  header_.scheme = job.scheme.id();
  for (PieceId piece = 0; piece < header_.scheme.pieces; ++piece) {
    if (!header_.shards.has_piece(piece)) pool_.strike(piece);
  }
  if (const checkpoint::Account* account =
          folder->evidence().find(job.scheme.problem, *job.scheme.engine)) {
    account->for_each_piece(
        [&](PieceId piece, const auto&) { earlier_[piece] = pool_.strike(piece); });
  }
  add_site(checkpoint::this_site(job.resources.simd, job.resources.threads));
  confer();
  folder->reader().on_piece = [this](const checkpoint::Account& account, PieceId piece) {
    if (account.engine != job_.scheme.engine || account.id.problem != job_.scheme.problem) return;
    const std::scoped_lock lock(mutex_);
    strike(piece);
  };
}

Dispatcher::~Dispatcher() {
  if (folder_ != nullptr) folder_->reader().on_piece = nullptr;
}

int Dispatcher::add_site(const checkpoint::Site& site) {
  if (folder_ == nullptr) return 0;
  checkpoint::Header header = header_;
  header.site = site;
  // The first file has the run's name, by which the pool settles ties.
  if (journals_.empty()) header.file = header.run;
  journals_.emplace_back(folder_->path(), header);
  return static_cast<int>(journals_.size()) - 1;
}

std::optional<PieceId> Dispatcher::take() {
  const std::scoped_lock lock(mutex_);
  return pool_.take(unix_seconds());
}

std::vector<PieceId> Dispatcher::take_run(std::size_t most, int threads, const Stop& stop) {
  std::vector<PieceId> run;
  for (std::unique_lock lock(mutex_); pool_.untaken() > 0; stop.check()) {
    const std::size_t size = std::min(most, pool_.untaken() / 8 / threads + 1);
    const double now = unix_seconds();
    for (std::optional<PieceId> piece; run.size() < size && (piece = pool_.take(now));)
      run.push_back(*piece);
    if (!run.empty()) break;
    changed_.wait_for(lock, std::chrono::milliseconds(50));
  }
  return run;
}

void Dispatcher::hear_from(int site, bool ended) {
  if (!journals_.empty()) journals_[site].note_life(ended);
}

std::size_t Dispatcher::untaken() {
  const std::scoped_lock lock(mutex_);
  return pool_.untaken();
}

void Dispatcher::strike(PieceId piece) {
  if (pool_.strike(piece) && job_.resources.progress) unreported_.push_back(piece);
}

void Dispatcher::finish(const PieceResult& result, int site) {
  if (result.piece >= earlier_.size())
    throw std::runtime_error("a result is for no piece of the plan");
  if (!journals_.empty())
    journals_[site].add({result.piece, result.value, result.cpu_seconds, clock_.seconds()});
  const std::scoped_lock lock(mutex_);
  ++finished_;
  sum_ += result.value;
  cpu_seconds_ += result.cpu_seconds;
  strike(result.piece);
}

void Dispatcher::tick() {
  if (folder_ != nullptr && clock_.seconds() - saved_at_ >= kSaveEverySeconds) {
    saved_at_ = clock_.seconds();
    folder_->look_if_due();
    confer();
  }
  if (job_.resources.progress) report_progress();
}

// The claims are taken before the records are saved, so that others always find a piece in one.
void Dispatcher::confer() {
  folder_->check_disputes(job_.scheme.problem);
  const checkpoint::Account* const account =
      folder_->evidence().find(job_.scheme.problem, *job_.scheme.engine);
  const auto others = account != nullptr ? folder_->others_at(*account, header_.run)
                                         : std::vector<const checkpoint::Heartbeat*>();
  std::unique_lock lock(mutex_);
  pool_.review(others, unix_seconds());
  pool_.extend(unix_seconds());
  std::vector<checkpoint::Claim> claims = pool_.claims();
  lock.unlock();
  changed_.notify_all();
  save();
  hear_from(0, /*ended=*/false);
  for (checkpoint::Journal& journal : journals_) journal.beat(std::exchange(claims, {}));
}

// A kill may be moments away, so every file is written before any is synced.
void Dispatcher::save() {
  for (const bool sync : {false, true}) {
    for (checkpoint::Journal& journal : journals_) journal.save(sync);
  }
}

void Dispatcher::close() {
  save();
  std::vector<std::filesystem::path> files;
  for (checkpoint::Journal& journal : journals_) files.push_back(journal.close());
  for (const auto& file : files) folder_->reader().read_file(file);
}

void Dispatcher::report_progress() {
  const Plan& plan = *job_.scheme.plan;
  for (PieceId piece = effort_all_ == 0 ? 0 : plan.pieces(); piece < plan.pieces(); ++piece) {
    const double effort = header_.shards.has_piece(piece) ? plan.effort(piece) : 0;
    effort_all_ += effort;
    effort_earlier_ += earlier_[piece] ? effort : 0;
  }
  std::unique_lock lock(mutex_);
  const std::vector<PieceId> pieces = std::exchange(unreported_, {});
  lock.unlock();
  for (const PieceId piece : pieces) effort_done_ += plan.effort(piece);
  job_.resources.progress(
      progress_of(effort_earlier_, effort_done_, effort_all_, clock_.seconds()));
}

void execute_here(const Job& job, Dispatcher& dispatcher) { run_pieces(job, dispatcher); }

}  // namespace nqueens

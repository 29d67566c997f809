#include "apps/mpi/worker.hpp"

#include <condition_variable>
#include <deque>
#include <future>
#include <mutex>
#include <stdexcept>

#include "apps/cli/log.hpp"
#include "apps/cli/program.hpp"
#include "core/basics/clock.hpp"
#include "parallel/api/executor.hpp"
#include "parallel/api/host.hpp"

namespace nqueens::app::mpi {
namespace {

/// Stands between the thread that talks to rank 0 and those that compute.
class RemoteQueue final : public PieceQueue {
 public:
  std::optional<std::vector<PieceId>> take_stretch(std::size_t most, int threads) override {
    constexpr std::chrono::milliseconds kLongestWait{200};  // far more than a grant takes
    std::unique_lock lock(mutex_);
    stretch_ = most;
    changed_.wait_for(lock, kLongestWait, [&] { return closed_ || !pieces_.empty(); });
    if (closed_ && pieces_.empty()) return std::nullopt;
    // Once no more pieces will come, each thread takes only its share of those that are left.
    const std::size_t share = closed_ ? (pieces_.size() + threads - 1) / threads : pieces_.size();
    const std::size_t size = std::min(most, share);
    const auto end = pieces_.begin() + static_cast<std::ptrdiff_t>(size);
    std::vector<PieceId> stretch(pieces_.begin(), end);
    pieces_.erase(pieces_.begin(), end);
    return stretch;
  }

  void finish(const PieceResult& result) override {
    const std::scoped_lock lock(mutex_);
    results_.push_back({result.piece, to_string(result.value), result.cpu_seconds, result.gpu,
                        result.gpu_seconds});
  }

  void note_computed() override {
    const std::scoped_lock lock(mutex_);
    ++finished_;
  }

  void distrust(int gpu) override {
    const std::scoped_lock lock(mutex_);
    distrusted.push_back(gpu);
  }
  std::vector<int> distrusted;  ///< to be read when the work has ended

  void grant(const std::vector<PieceId>& pieces, bool last) {
    const std::scoped_lock lock(mutex_);
    pieces_.insert(pieces_.end(), pieces.begin(), pieces.end());
    granted_ += pieces.size();
    closed_ = closed_ || last;
    changed_.notify_all();
  }

  /// Returns how many pieces to ask for: enough for every thread, and a reserve that lasts until
  /// the next grant.
  std::size_t wanted(int threads) {
    constexpr double kReserveSeconds = 0.04;
    const std::scoped_lock lock(mutex_);
    const auto reserve = static_cast<std::size_t>(kReserveSeconds * static_cast<double>(finished_) /
                                                  clock_.seconds());
    const std::size_t held = granted_ - finished_;
    const std::size_t busy = stretch_ * threads;
    const bool has_enough = held + stretch_ > busy + reserve / 2;
    return closed_ || has_enough ? 0 : busy + reserve - held;
  }

  Json take_results() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(results_, Json::array());
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<PieceId> pieces_;
  Json results_ = Json::array();
  std::size_t granted_ = 0, finished_ = 0, stretch_ = 1;
  bool closed_ = false;
  Stopwatch clock_;
};

Scheme scheme_of(const Json& job) {
  const SchemeId id = checkpoint::parse_header(job.at("header").get<std::string>()).value().scheme;
  const Engine* const engine = find_plan(id.plan, id.plan_version);
  if (engine == nullptr || !engine->takes(id.problem))
    throw std::invalid_argument("its release of nqueens-mpi does not know rank 0's plan");
  return {id.problem, *engine};
}

void compute(const Scheme& scheme, const Resources& resources, RemoteQueue& queue) {
  check_counting(*scheme.engine, resources.simd, scheme.problem.size());
  run_pieces({scheme, resources, budget_for(resources, *scheme.plan, /*with_receipts=*/false)},
             queue);
}

/// Aborts the job if rank 0 has not ended it eight seconds after a stop. Rank 0 gets the same
/// signals and has the same time limit, so it should have.
class Watchdog {
 public:
  explicit Watchdog(std::stop_token stop) : stop_(std::move(stop)) {}

  void check() {
    if (!stop_.stop_requested()) since_stop_ = {};
    if (since_stop_.seconds() < 8) return;
    log::error("rank 0 has stopped answering");
    Channel::abort(kUnfinished);
  }

 private:
  std::stop_token stop_;
  Stopwatch since_stop_;
};

/// Computes one job, and fills in the last update. The caller sends that, even if this throws.
void compute_job(Channel& channel, const Json& job, Options options, Json& update) {
  const Scheme scheme = scheme_of(job);
  update["fingerprint"] = scheme.fingerprint();
  constexpr double kUpdateEverySeconds = 0.5;
  std::stop_source halt;
  RemoteQueue queue;
  const auto end_work = [&] {
    halt.request_stop();
    queue.grant({}, true);
  };
  const std::stop_callback on_signal(std::exchange(options.stop, halt.get_token()), end_work);
  const Resources resources(options);
  auto computing = std::async(std::launch::async, [&] { compute(scheme, resources, queue); });
  bool asked = false;
  Stopwatch since_update;
  while (computing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    const std::size_t want = asked ? 0 : queue.wanted(resources.threads);
    if (want > 0 || since_update.seconds() > kUpdateEverySeconds) {
      channel.send(0, Kind::kUpdate,
                   {{"fingerprint", update["fingerprint"]},
                    {"results", queue.take_results()},
                    {"want", want},
                    {"done", false}});
      asked = asked || want > 0;
      since_update = {};
    }
    const auto message = channel.poll();
    if (!message) continue;
    if (message->kind == Kind::kGrant) {
      queue.grant(message->body.at("pieces"), message->body.at("last"));
      asked = false;
    } else {
      end_work();
    }
  }

  update["results"] = queue.take_results();
  update["distrusted"] = queue.distrusted;
  computing.get();
}

void run_job(Channel& channel, const Json& job, const Options& options) {
  Json update{{"fingerprint", ""}, {"results", Json::array()}, {"want", 0}, {"done", true}};
  try {
    compute_job(channel, job, options, update);
  } catch (const std::exception& error) {
    update["error"] = error.what();
    update["code"] = exit_code_for(error);
  }
  channel.send(0, Kind::kUpdate, update);
}

}  // namespace

void work(Channel& channel, const Options& options) {
  std::vector<checkpoint::Site> sites{
      checkpoint::this_site(usable_simd().front(), options.threads)};
  try {
    sites = checkpoint::sites_of(Resources(options));
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): each job will report it
  }
  Json headers = Json::array();
  for (const checkpoint::Site& site : sites)
    headers.push_back(to_json(checkpoint::Header{.site = site}));
  channel.send(0, Kind::kHello, headers);
  for (Watchdog watchdog(options.stop);; watchdog.check()) {
    const auto message = channel.poll();
    if (message && message->kind == Kind::kExit) return;
    if (message && message->kind == Kind::kJob) run_job(channel, message->body, options);
  }
}

}  // namespace nqueens::app::mpi

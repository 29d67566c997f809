#include "apps/mpi/coordinator.hpp"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "apps/cli/arguments.hpp"
#include "apps/cli/log.hpp"

namespace nqueens::app::mpi {
namespace {

/// Ranks report twice a second. Silence is counted in this rank's own tenths of a second, so that a
/// job that is suspended as a whole loses nobody.
constexpr int kMostSilence = 600, kMostSilenceWhenHalted = 20;

/// Gives rank 0's threads their pieces. It leaves out the dispatcher's ticks, because those must go
/// on after this rank's own pieces have run out.
class LocalShare final : public PieceQueue {
 public:
  explicit LocalShare(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}
  std::optional<std::vector<PieceId>> take_stretch(std::size_t most, int threads) override {
    return dispatcher_.take_stretch(most, threads);
  }
  void finish(const PieceResult& result) override { dispatcher_.finish(result); }
  void distrust(int gpu) override { dispatcher_.distrust(gpu); }

 private:
  Dispatcher& dispatcher_;
};

/// Saves what it can and ignores a failure, since the other ranks must still be told to stop.
void try_to_save(checkpoint::Recorder& recorder) {
  try {
    recorder.save(/*sync=*/true);
  } catch (const std::system_error& error) {
    log::error(error.what());
  }
}

void throw_if_failed(const Message& update) {
  if (!update.body.contains("error")) return;
  const std::string text =
      "rank " + std::to_string(update.from) + ": " + update.body.at("error").get<std::string>();
  const int code = update.body.at("code");
  if (code == kUnfinished) {
    log::warn(text);
    throw Stopped();
  }
  if (code == kBadInput) throw std::invalid_argument(text);
  if (code == kCheckFailed) throw CheckFailed(text);
  throw std::runtime_error(text);
}

}  // namespace

Coordinator::Coordinator(Channel& channel) : channel_(channel), sites_(channel.ranks()) {
  for (int heard = 1; heard < channel.ranks();) {
    const auto hello = channel.poll();
    if (!hello) continue;
    for (const Json& header : hello->body)
      sites_[hello->from].push_back(
          checkpoint::parse_header(header.get<std::string>()).value().site);
    ++heard;
  }
}

Coordinator::~Coordinator() { tell_all(Kind::kExit); }

void Coordinator::tell_all(Kind kind, const Json& body) {
  for (int rank = 1; rank < channel_.ranks(); ++rank) channel_.send(rank, kind, body);
}

void Coordinator::execute(const Job& job, Dispatcher& dispatcher) {
  std::vector<int> site_of_rank{0};
  checkpoint::Recorder* const recorder = dispatcher.recorder();
  for (int rank = 1; rank < channel_.ranks(); ++rank)
    site_of_rank.push_back(recorder != nullptr ? recorder->add_sites(sites_[rank]) : 0);

  const checkpoint::Header header{.scheme = job.scheme.id()};
  fingerprint_ = header.scheme.fingerprint;
  Ending ending(job.resources.stop);
  Resources resources = job.resources;
  resources.stop = ending.token();
  resources.progress = nullptr;
  {
    LocalShare share(dispatcher);
    const Stopwatch clock;
    const auto tick = [&] {
      dispatcher.tick();
      if (job.resources.progress)
        job.resources.progress(dispatcher.headway().after(clock.seconds()));
    };
    const auto ticker = every(std::chrono::milliseconds(100), [&] { ending.guard(tick); });
    const std::jthread local([&] {
      ending.guard([&] { run_pieces({job.scheme, resources, job.budget}, share); });
    });
    tell_all(Kind::kJob, {{"header", to_json(header)}});
    attend(dispatcher, site_of_rank, ending);
  }
  ending.rethrow();
}

void Coordinator::attend(Dispatcher& dispatcher, const std::vector<int>& site_of_rank,
                         Ending& ending) {
  std::map<int, int> silence;  // of the ranks that are still working
  for (int rank = 1; rank < channel_.ranks(); ++rank) silence[rank] = 0;
  bool halted = false;
  for (Stopwatch tenth; !silence.empty();) {
    if (ending.reached() && !std::exchange(halted, true)) {
      tell_all(Kind::kHalt);
      // mpirun kills every rank within a second of passing on a signal.
      if (dispatcher.recorder() != nullptr) try_to_save(*dispatcher.recorder());
    }
    if (const auto update = channel_.poll()) {
      silence[update->from] = 0;
      if (take(*update, site_of_rank[update->from], dispatcher, ending))
        silence.erase(update->from);
    }
    if (tenth.seconds() < 0.1) continue;
    tenth = {};
    for (auto& [rank, tenths] : silence) ++tenths;
    std::erase_if(silence, [&](const std::pair<const int, int>& quiet) {
      if (quiet.second < (halted ? kMostSilenceWhenHalted : kMostSilence)) return false;
      log::error("rank " + std::to_string(quiet.first) + " on " + sites_[quiet.first][0].host +
                 " has stopped answering");
      ending.end(std::make_exception_ptr(Stopped()));
      lost_ = true;
      return true;
    });
  }
}

bool Coordinator::take(const Message& update, int site, Dispatcher& dispatcher, Ending& ending) {
  const std::string rank = "rank " + std::to_string(update.from);
  bool done = false;
  try {
    if (!update.body.is_object()) throw std::runtime_error("it sent a message that cannot be read");
    done = update.body.at("done");
    if (checkpoint::Recorder* const recorder = dispatcher.recorder()) {
      for (int i = 0; i < std::ssize(sites_[update.from]); ++i) recorder->hear_from(site + i, done);
    }
    if (faulty_.contains(update.from)) return done;
    if (update.body.at("fingerprint") == fingerprint_) {
      serve(update, site, dispatcher, ending.reached());
    } else if (!update.body.contains("error")) {
      ending.end(std::make_exception_ptr(std::invalid_argument(
          rank + " on " + sites_[update.from][0].host +
          " has built another plan than rank 0, so none of its work is taken")));
    }
    ending.guard([&] { throw_if_failed(update); });
  } catch (const std::exception& error) {
    faulty_.insert(update.from);
    ending.end(std::make_exception_ptr(std::runtime_error(rank + ": " + error.what())));
  }
  return done;
}

void Coordinator::serve(const Message& update, int site, Dispatcher& dispatcher, bool halted) {
  const auto gpu = [&](std::size_t place) {
    if (place >= sites_[update.from].size())
      throw std::runtime_error("it named a GPU that it lacks");
    return static_cast<int>(place);
  };
  for (const Json& place : update.body.value("distrusted", Json::array()))
    dispatcher.distrust(site + gpu(place));
  for (const Json& result : update.body.at("results")) {
    const auto value = parse_count(result.at(1).get<std::string>());
    if (!value) throw std::runtime_error("it sent a value that is not a count");
    dispatcher.finish({result.at(0), *value, result.at(2), gpu(result.at(3)), result.at(4)}, site);
  }
  const std::size_t wanted = update.body.at("want");
  if (wanted == 0 || halted) return;
  // Towards the end no rank gets more than its share of what is left.
  const std::size_t granted = std::min(wanted, dispatcher.untaken() / channel_.ranks() + 1);
  std::vector<PieceId> pieces;
  while (pieces.size() < granted) {
    const auto piece = dispatcher.take();
    if (!piece) break;
    pieces.push_back(*piece);
  }
  channel_.send(update.from, Kind::kGrant,
                {{"pieces", pieces}, {"last", dispatcher.untaken() == 0}});
}

}  // namespace nqueens::app::mpi

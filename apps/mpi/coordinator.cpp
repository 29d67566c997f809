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

/// The dispatcher without its ticks, which must go on after this rank's own pieces have run out.
class LocalShare final : public PieceQueue {
 public:
  explicit LocalShare(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}
  std::vector<PieceId> take_run(std::size_t most, int threads, const Stop& stop) override {
    return dispatcher_.take_run(most, threads, stop);
  }
  void finish(const PieceResult& result) override { dispatcher_.finish(result); }

 private:
  Dispatcher& dispatcher_;
};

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
    const Json& site = hello->body;
    sites_[hello->from] = {site.at("host"), site.at("program"), site.at("simd"), site.at("threads"),
                           site.at("commit")};
    ++heard;
  }
}

Coordinator::~Coordinator() { tell_all(Kind::kExit); }

void Coordinator::tell_all(Kind kind, const Json& body) {
  for (int rank = 1; rank < channel_.ranks(); ++rank) channel_.send(rank, kind, body);
}

void Coordinator::execute(const Job& job, Dispatcher& dispatcher) {
  std::vector<int> site_of_rank{0};
  for (int rank = 1; rank < channel_.ranks(); ++rank) {
    site_of_rank.push_back(dispatcher.add_site(sites_[rank]));
  }

  const checkpoint::Header header{.scheme = job.scheme.id()};
  fingerprint_ = header.scheme.fingerprint;
  Ending ending(job.resources.stop);
  Resources resources = job.resources;
  resources.stop = ending.token();
  {
    LocalShare share(dispatcher);
    const auto ticker =
        every(std::chrono::milliseconds(100), [&] { ending.guard([&] { dispatcher.tick(); }); });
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
    int from = 0;
    try {
      if (ending.reached() && !std::exchange(halted, true)) {
        tell_all(Kind::kHalt);
        dispatcher.save();  // mpirun kills every rank within a second of passing on a signal
      }
      if (const auto update = channel_.poll()) {
        const bool done = update->body.at("done");
        silence[from = update->from] = 0;
        if (done) silence.erase(from);
        dispatcher.hear_from(site_of_rank[from], done);
        if (update->body.at("fingerprint") == fingerprint_) {
          serve(*update, site_of_rank[from], dispatcher, halted);
        } else if (!update->body.contains("error")) {
          ending.end(std::make_exception_ptr(std::invalid_argument(
              "rank " + std::to_string(from) + " on " + sites_[from].host +
              " has built another plan than rank 0, so none of its work is taken")));
        }
        ending.guard([&] { throw_if_failed(*update); });
      }
    } catch (const std::exception& error) {
      ending.end(std::make_exception_ptr(
          std::runtime_error("rank " + std::to_string(from) + ": " + error.what())));
    }
    if (tenth.seconds() < 0.1) continue;
    tenth = {};
    for (auto& [rank, tenths] : silence) ++tenths;
    std::erase_if(silence, [&](const std::pair<const int, int>& quiet) {
      if (quiet.second < (halted ? kMostSilenceWhenHalted : kMostSilence)) return false;
      log::error("rank " + std::to_string(quiet.first) + " on " + sites_[quiet.first].host +
                 " has stopped answering");
      ending.end(std::make_exception_ptr(Stopped()));
      return lost_ = true;
    });
  }
}

void Coordinator::serve(const Message& update, int site, Dispatcher& dispatcher, bool halted) {
  for (const Json& result : update.body.at("results")) {
    const auto value = parse_count(result.at(1).get<std::string>());
    if (!value) throw std::runtime_error("it sent a value that is not a count");
    dispatcher.finish({result.at(0), *value, result.at(2)}, site);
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

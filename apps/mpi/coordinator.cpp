#include "apps/mpi/coordinator.hpp"

#include <algorithm>
#include <stdexcept>

#include "apps/cli/arguments.hpp"
#include "parallel/ending.hpp"

namespace nqueens::app::mpi {
namespace {

/// The dispatcher without its ticks, which must go on after this rank's own pieces have run out.
class LocalShare final : public PieceQueue {
 public:
  explicit LocalShare(Dispatcher& dispatcher) : dispatcher_(dispatcher) {}
  std::optional<PieceId> take() override { return dispatcher_.take(); }
  void finish(const PieceResult& result) override { dispatcher_.finish(result); }

 private:
  Dispatcher& dispatcher_;
};

void throw_if_failed(const Message& update) {
  if (!update.body.contains("error")) return;
  const std::string text =
      "rank " + std::to_string(update.from) + ": " + update.body.at("error").get<std::string>();
  const int code = update.body.at("code");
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
    sites_[hello->from] = {site.at("host"), site.at("program"), site.at("simd"),
                           site.at("threads")};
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

  Ending ending(job.request.options.stop);
  Options options = job.request.options;
  options.stop = ending.token();
  const Request whole(job.plan.size(), options);
  const Request request = whole.about(job.request.problem);
  {
    LocalShare share(dispatcher);
    const auto ticker =
        every(std::chrono::milliseconds(100), [&] { ending.guard([&] { dispatcher.tick(); }); });
    const std::jthread local([&] {
      ending.guard([&] { run_pieces({request, job.engine, job.plan, job.budget}, share); });
    });
    tell_all(Kind::kJob, {{"n", job.plan.size()},
                          {"board", job.request.problem.text()},
                          {"engine", job.engine.name},
                          {"plan_version", job.engine.plan_version}});
    bool halted = false;
    for (int working = channel_.ranks() - 1; working > 0;) {
      if (ending.reached() && !std::exchange(halted, true)) tell_all(Kind::kHalt);
      const auto update = channel_.poll();
      if (!update) continue;
      serve(*update, site_of_rank[update->from], dispatcher, halted);
      ending.guard([&] { throw_if_failed(*update); });
      if (update->body.at("done")) --working;
    }
  }
  ending.rethrow();
}

void Coordinator::serve(const Message& update, int site, Dispatcher& dispatcher, bool halted) {
  for (const Json& result : update.body.at("results")) {
    dispatcher.finish(
        {result.at(0), parse_count(result.at(1).get<std::string>()).value(), result.at(2)}, site);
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

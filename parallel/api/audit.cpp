// Recomputes a sample of a checkpoint's records by a method that shares no kernel with their
// engine.
#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "parallel/checkpoint/journal.hpp"
#include "parallel/checkpoint/reader.hpp"
#include "parallel/host/build.hpp"
#include "parallel/host/clock.hpp"
#include "parallel/run/budget.hpp"
#include "parallel/run/progress.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {
namespace {

using checkpoint::Account;

struct Pick {
  const Account* account;
  PieceId piece;
  std::uint32_t source;

  [[nodiscard]] const checkpoint::Entry& entry() const { return account->entries.at(piece); }
  [[nodiscard]] const std::string& host() const {
    return account->sources[source].header.site.host;
  }
};

/// The pieces that the request allows and that are still to be checked, by file.
std::vector<std::vector<Pick>> candidates(const checkpoint::Ledger& ledger,
                                          const AuditRequest& request, Audit& audit) {
  std::vector<std::vector<Pick>> by_file;
  for (const auto& entry : ledger.accounts()) {
    const Account& account = entry.second;
    std::vector<std::vector<Pick>> files(account.sources.size());
    std::vector<bool> seen(account.id.pieces);
    account.for_each_recording([&](PieceId piece, std::uint32_t source) {
      const Pick pick{&account, piece, source};
      if (request.piece &&
          (piece < *request.piece || piece > request.last_piece.value_or(*request.piece)))
        return;
      if ((!request.host.empty() && pick.host() != request.host) || seen[piece]) return;
      seen[piece] = true;
      audit.audited_before += account.is_audited(piece) ? 1 : 0;
      if (request.piece || !account.is_audited(piece)) files[source].push_back(pick);
    });
    // Files are read in the folder's own order, on which a seed must not depend.
    std::erase_if(files, [](const auto& picks) { return picks.empty(); });
    std::ranges::sort(files, {}, [](const std::vector<Pick>& picks) { return picks[0].piece; });
    std::ranges::move(files, std::back_inserter(by_file));
  }
  return by_file;
}

/// Takes random pieces from each file in turn, since a fault belongs to one machine and one run.
/// A piece that a saved audit disagrees with comes first.
std::vector<Pick> pick_sample(std::vector<std::vector<Pick>> by_file, const AuditRequest& request) {
  Random random(request.seed);
  std::ranges::shuffle(by_file, random);
  std::vector<Pick> sample;
  for (std::vector<Pick>& picks : by_file) {
    std::erase_if(picks, [&](const Pick& pick) {
      const bool disputed =
          pick.account->audits.contains(pick.piece) && !pick.account->is_audited(pick.piece);
      if (disputed && sample.size() < request.sample) sample.push_back(pick);
      return disputed;
    });
  }
  while (sample.size() < request.sample) {
    std::erase_if(by_file, [](const auto& picks) { return picks.empty(); });
    if (by_file.empty()) break;
    for (std::vector<Pick>& picks : by_file) {
      if (sample.size() == request.sample) break;
      std::swap(picks[random() % picks.size()], picks.back());
      sample.push_back(picks.back());
      picks.pop_back();
    }
  }
  return sample;
}

/// Recomputes the sample a unit at a time, so that even one piece can use many threads.
class Auditor {
 public:
  Auditor(checkpoint::Ledger& ledger, const std::vector<Pick>& sample, const AuditRequest& request,
          const Resources& resources, Audit& audit)
      : ledger_(ledger), request_(request), resources_(resources), audit_(audit) {
    for (const Pick& pick : sample) {
      auto& plan = plans_[pick.account];
      if (!plan) plan = pick.account->scheme().plan;
      const UnitId units = plan->first_unit(pick.piece + 1) - plan->first_unit(pick.piece);
      tallies_.push_back(
          {.pick = pick, .plan = plan.get(), .first_item = items_, .units_left = units});
      items_ += units;
      cost_ += pick.entry().cpu_seconds * plan->recount_slowdown();
    }
  }

  [[nodiscard]] double core_seconds() const { return cost_; }

  /// As many as the memory allows.
  [[nodiscard]] int threads() const {
    Needs needs{.each = {1, 1}};
    int n = 0;
    for (const auto& [account, plan] : plans_) {
      needs.each.least = needs.each.ample = std::max(needs.each.least, plan->recount_bytes());
      n = std::max(n, plan->size());
    }
    needs.shared = kBytesPerRecord * audit_.recorded;
    needs.most_threads = threads_within_cap(resources_, needs);
    return budget_for(resources_, n, needs).threads;
  }

  void run(int threads) {
    for (const auto& [account, plan] : plans_) {
      if (request_.save.empty()) break;
      const checkpoint::Site site{host_name(), version(), std::string(name_of(resources_.simd)),
                                  threads, build::kCommit};
      journals_.try_emplace(
          account, request_.save,
          checkpoint::Header{.scheme = account->id, .run = checkpoint::random_id(), .site = site},
          checkpoint::kAuditExtension);
    }
    Stages stages;
    stages.fetch = [this] { return next_item(); };
    stages.compute = [this](Item item, const Stop& stop) { recount(item, stop); };
    stages.tick = [this] { return tick(); };
    try {
      Team(threads, resources_).run(stages);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the result shows how far it got
    }
    for (auto& [account, journal] : journals_) journal.close();
  }

 private:
  struct Tally {
    Pick pick;
    const Plan* plan;
    Item first_item;
    UnitId units_left;
    Count sum{};
    double cpu_seconds = 0;
  };

  Tally& tally_of(Item item) {
    return *(std::ranges::upper_bound(tallies_, item, {}, &Tally::first_item) - 1);
  }

  /// It passes over a piece that another audit has saved meanwhile.
  std::optional<Item> next_item() {
    const std::scoped_lock lock(mutex_);
    while (next_ < items_) {
      const Tally& tally = tally_of(next_);
      if (next_ != tally.first_item || request_.piece ||
          !tally.pick.account->is_audited(tally.pick.piece))
        return next_++;
      next_ += tally.units_left, items_done_ += tally.units_left;
      ++audit_.audited_before;
    }
    return std::nullopt;
  }

  bool tick() {
    if (!journals_.empty() && since_save_.seconds() > 2) {
      since_save_ = {};
      for (auto& [account, journal] : journals_) journal.save();
      const std::scoped_lock lock(mutex_);
      ledger_.read_audits(request_.save);
    }
    if (resources_.progress)
      resources_.progress(progress_of(0, static_cast<double>(items_done_),
                                      static_cast<double>(items_), clock_.seconds()));
    return true;
  }

  void recount(Item item, const Stop& stop) {
    Tally& tally = tally_of(item);
    const Pick& pick = tally.pick;
    const double start = thread_cpu_seconds();
    const Count value = tally.plan->recount(
        tally.plan->first_unit(pick.piece) + item - tally.first_item, resources_.simd, stop);
    const std::scoped_lock lock(mutex_);
    ++items_done_;
    tally.sum += value;
    tally.cpu_seconds += thread_cpu_seconds() - start;
    if (--tally.units_left > 0) return;
    ++audit_.checked;
    if (!journals_.empty())
      journals_.at(pick.account).add({pick.piece, tally.sum, tally.cpu_seconds, clock_.seconds()});
    const checkpoint::Entry& entry = pick.entry();
    const Problem& problem = pick.account->id.problem;
    audit_.pieces.push_back(
        {problem.size(), pick.piece, pick.host(), tally.sum == entry.value, problem.text()});
    if (tally.sum == entry.value) return;
    const checkpoint::Source& source = pick.account->sources[entry.source];
    audit_.discrepancies.push_back({source.path, entry.line, source.header.site.host,
                                    problem.size(), pick.piece, entry.value, tally.sum,
                                    problem.text()});
  }

  checkpoint::Ledger& ledger_;
  const AuditRequest& request_;
  const Resources& resources_;
  Audit& audit_;
  std::map<const Account*, std::shared_ptr<const Plan>> plans_;
  std::map<const Account*, checkpoint::Journal> journals_;
  std::vector<Tally> tallies_;
  double cost_ = 0;
  Item items_ = 0, next_ = 0;
  std::atomic<Item> items_done_ = 0;
  Stopwatch clock_, since_save_;
  std::mutex mutex_;
};

}  // namespace

Audit audit(const std::vector<std::filesystem::path>& paths, const AuditRequest& request,
            const Options& options) {
  const Resources resources(options);
  if (request.sample == 0) throw std::invalid_argument("an audit needs a sample of at least 1");
  checkpoint::Ledger ledger = checkpoint::read_existing(paths, resources);
  ledger.read_audits(request.save);
  Audit result;
  for (const auto& [key, account] : ledger.accounts()) result.recorded += account.done();
  const std::vector<Pick> sample = pick_sample(candidates(ledger, request, result), request);
  if (sample.empty() && result.audited_before == 0 && (request.piece || !request.host.empty())) {
    std::string what = request.piece ? "piece " + std::to_string(*request.piece) : "work";
    if (request.piece && request.last_piece > request.piece)
      what += ".." + std::to_string(*request.last_piece);
    throw std::invalid_argument(
        what + " is not recorded" +
        (request.host.empty() ? "" : " by the host " + in_quotes(request.host)));
  }
  Auditor auditor(ledger, sample, request, resources, result);
  const int threads = auditor.threads();
  if (request.announce) request.announce(sample.size(), auditor.core_seconds());
  auditor.run(threads);
  std::ranges::sort(result.discrepancies, {},
                    [](const Discrepancy& d) { return std::tie(d.file, d.line); });
  std::ranges::sort(result.pieces, {},
                    [](const AuditedPiece& p) { return std::tie(p.n, p.board, p.piece); });
  return result;
}

}  // namespace nqueens

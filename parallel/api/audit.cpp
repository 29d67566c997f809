// Recomputes a sample of a checkpoint's records by a method that shares no kernel with their
// engine.
#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <stdexcept>

#include "parallel/checkpoint/ledger.hpp"
#include "parallel/host/clock.hpp"
#include "parallel/run/progress.hpp"
#include "parallel/run/resources.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {
namespace {

using checkpoint::Account;

struct Pick {
  const Account* account;
  PieceId piece;
  std::shared_ptr<const Plan> plan{};  ///< once it is in the sample

  [[nodiscard]] const checkpoint::Entry& entry() const { return account->entries.at(piece); }
};

/// Takes random pieces from each file in turn, since a fault belongs to one machine and one run.
std::vector<Pick> pick_sample(const checkpoint::Ledger& ledger, const AuditRequest& request) {
  std::vector<std::vector<Pick>> by_file;
  for (const auto& [key, account] : ledger.accounts()) {
    const std::size_t first = by_file.size();
    by_file.resize(first + account.sources.size());
    for (const auto& [piece, entry] : account.entries) {
      if (request.piece.value_or(piece) == piece)
        by_file[first + entry.source].push_back({&account, piece});
    }
    // Files are read in the folder's own order, on which a seed must not depend.
    std::erase_if(by_file, [](const auto& picks) { return picks.empty(); });
    const auto files = std::span(by_file).subspan(first);
    std::ranges::sort(files, {}, [](const std::vector<Pick>& picks) {
      return picks.empty() ? 0 : picks[0].piece + 1;
    });
  }
  Random random(request.seed);
  std::ranges::shuffle(by_file, random);
  std::vector<Pick> sample;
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
  std::map<const Account*, std::shared_ptr<const Plan>> plans;
  for (Pick& pick : sample) {
    if (!plans[pick.account]) plans[pick.account] = pick.account->scheme().plan;
    pick.plan = plans[pick.account];
  }
  return sample;
}

/// Recomputes the sample a unit at a time, so that even one piece can use many threads.
class Auditor {
 public:
  Auditor(const std::vector<Pick>& sample, Audit& audit) : sample_(sample), audit_(audit) {
    for (const auto& [account, piece, plan] : sample) {
      const UnitId units = plan->first_unit(piece + 1) - plan->first_unit(piece);
      tallies_.push_back({.first_item = items_, .units_left = units});
      items_ += units;
    }
  }

  void run(const Resources& resources) {
    const Stopwatch clock;
    Stages stages{.fetch = items_below(items_)};
    stages.compute = [&](Item item, const Stop& stop) { recount(item, resources.simd, stop); };
    stages.tick = [&] {
      const auto done = static_cast<double>(items_done_);
      if (resources.progress) {
        resources.progress(progress_of(0, done, static_cast<double>(items_), clock.seconds()));
      }
      return true;
    };
    Team(resources.threads, resources).run(stages);
  }

 private:
  struct Tally {
    Item first_item;
    UnitId units_left;
    Count sum{};
  };

  void recount(Item item, Simd simd, const Stop& stop) {
    const auto tally = std::ranges::upper_bound(tallies_, item, {}, &Tally::first_item) - 1;
    const Pick& pick = sample_[tally - tallies_.begin()];
    const Plan& plan = *pick.plan;
    const Count value =
        plan.recount(plan.first_unit(pick.piece) + item - tally->first_item, simd, stop);
    const std::scoped_lock lock(mutex_);
    ++items_done_;
    tally->sum += value;
    if (--tally->units_left > 0) return;
    ++audit_.checked;
    if (tally->sum == pick.entry().value) return;
    const checkpoint::Source& source = pick.account->sources[pick.entry().source];
    audit_.discrepancies.push_back({source.path, pick.entry().line, source.header.site.host,
                                    plan.size(), pick.piece, pick.entry().value, tally->sum,
                                    pick.account->id.problem.text()});
  }

  const std::vector<Pick>& sample_;
  Audit& audit_;
  std::vector<Tally> tallies_;
  Item items_ = 0;
  std::atomic<Item> items_done_ = 0;
  std::mutex mutex_;
};

}  // namespace

Audit audit(const std::vector<std::filesystem::path>& paths, const AuditRequest& request,
            const Options& options) {
  const Resources resources(options);
  if (request.sample == 0) throw std::invalid_argument("an audit needs a sample of at least 1");
  const checkpoint::Ledger ledger = checkpoint::read_existing(paths, resources);
  Audit result;
  for (const auto& [key, account] : ledger.accounts()) result.recorded += account.done();
  const std::vector<Pick> sample = pick_sample(ledger, request);
  if (request.piece && sample.empty()) {
    throw std::invalid_argument("piece " + std::to_string(*request.piece) + " is not recorded");
  }
  double cost = 0;
  for (const Pick& pick : sample) {
    cost += pick.entry().cpu_seconds * pick.plan->recount_slowdown();
  }
  if (request.announce) request.announce(sample.size(), cost);
  try {
    Auditor(sample, result).run(resources);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the result shows how far it got
  }
  std::ranges::sort(result.discrepancies, {},
                    [](const Discrepancy& d) { return std::tie(d.file, d.line); });
  return result;
}

}  // namespace nqueens

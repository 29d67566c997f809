// Recomputes a sample of a checkpoint's receipts by a method that shares no kernel with their
// engine.
#include <nqueens/nqueens.hpp>

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "core/basics/clock.hpp"
#include "parallel/api/audit_sample.hpp"
#include "parallel/checkpoint/journal.hpp"
#include "parallel/checkpoint/reader.hpp"
#include "parallel/evidence/summary.hpp"
#include "parallel/run/budget.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {
namespace {

using checkpoint::Account;
using checkpoint::Entry;

/// Recomputes the sample a unit at a time, so that even one piece can use many threads.
class Auditor {
 public:
  Auditor(checkpoint::Reader& reader, const std::vector<Pick>& sample, const AuditRequest& request,
          const Resources& resources, Audit& audit)
      : reader_(reader), request_(request), resources_(resources), audit_(audit) {
    for (const Pick& pick : sample) {
      auto& plan = plans_[pick.account];
      if (!plan) plan = pick.account->scheme().plan;
      const UnitId units = plan->first_unit(pick.piece + 1) - plan->first_unit(pick.piece);
      tallies_.push_back(
          {.pick = pick, .plan = plan.get(), .first_item = items_, .units_left = units});
      items_ += units;
      if (pick.entry->source().header.site.gpu.empty())
        cost_ += pick.entry->cpu_seconds * plan->recount_slowdown();
    }
  }

  [[nodiscard]] double core_seconds() const { return cost_; }

  /// Returns as many threads as the memory allows.
  [[nodiscard]] int threads() const {
    Needs needs{.each = {1, 1}};
    int n = 0;
    for (const auto& [account, plan] : plans_) {
      needs.each.least = std::max(needs.each.least, plan->recount_bytes());
      n = std::max(n, plan->size());
    }
    needs.each.ample = needs.each.least;
    needs.shared = kBytesPerReceipt * audit_.recorded;
    needs.most_threads = threads_within_cap(resources_, needs);
    return budget_for(resources_, n, needs).threads;
  }

  void run(int threads) {
    for (const auto& [account, plan] : plans_) {
      headers_[account] = {.scheme = account->id,
                           .run = checkpoint::random_id(),
                           .file = checkpoint::random_id(),
                           .site = checkpoint::this_site(resources_.simd, threads),
                           .method = checkpoint::Method::kAudit,
                           .seed = std::to_string(request_.seed),
                           .narrowed = request_.piece || !request_.host.empty()};
      if (!request_.save.empty())
        try_saving([&, key = account] { journal_in(request_.save, *key); });
    }
    // A folder that cannot be used shows before any work. A full disk must not hide a mismatch.
    if (save_error_ && !is_disk_full_) std::rethrow_exception(save_error_);
    Stages stages;
    stages.fetch = [this] { return next_item(); };
    stages.compute = [this](Item item, const Stop& stop) { recount(item, stop); };
    stages.tick = [this] { return tick(); };
    stages.headway = [this](double) {
      return Headway{static_cast<double>(items_done_), static_cast<double>(items_)};
    };
    try {
      Team(threads, resources_).run(stages);
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): the result shows how far it got
    }
    for (auto& entry : journals_) try_saving([&] { entry.second.close(); });
    if (save_error_ && audit_.discrepancies.empty()) std::rethrow_exception(save_error_);
  }

 private:
  using Folders = std::set<std::string>;

  struct Tally {
    Pick pick;
    const Plan* plan;
    Item first_item;
    UnitId units_left;
    Count sum{};
    double cpu_seconds = 0;
  };

  template <class Save>
  void try_saving(const Save& save) {
    try {
      save();
    } catch (const std::system_error& error) {
      const int code = error.code().value();
      is_disk_full_ = code == ENOSPC || code == EDQUOT || code == EFBIG;
      save_error_ = std::current_exception();
      audit_.save_error = error.what();
    }
  }

  checkpoint::Journal& journal_in(const std::filesystem::path& folder, const Account& of) {
    // A folder may be named in several ways, with or without a last slash. It gets one journal.
    const std::filesystem::path real = weakly_canonical(absolute(folder) / "x").parent_path();
    return journals_.try_emplace({&of, real}, folder, headers_.at(&of)).first->second;
  }

  Tally& tally_of(Item item) {
    return *(std::ranges::upper_bound(tallies_, item, {}, &Tally::first_item) - 1);
  }

  /// Returns the next unit to recompute. It skips a piece that another audit has saved meanwhile.
  std::optional<Item> next_item() {
    const std::scoped_lock lock(mutex_);
    while (next_ < items_) {
      const Tally& tally = tally_of(next_);
      const bool may_skip = next_ == tally.first_item && !request_.piece;
      if (!may_skip || !tally.pick.account->is_audited(tally.pick.piece)) return next_++;
      next_ += tally.units_left;
      items_done_ += tally.units_left;
      ++audit_.audited_before;
    }
    return std::nullopt;
  }

  bool tick() {
    if (!request_.save.empty() && since_save_.seconds() > 2) {
      since_save_ = {};
      const std::scoped_lock lock(mutex_);
      for (auto& entry : journals_) try_saving([&] { entry.second.save(); });
      reader_.read_findings(request_.save);
    }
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
    if (--tally.units_left == 0)
      judge(pick, {pick.piece, tally.sum, tally.cpu_seconds, clock_.seconds()});
  }

  static std::string file_id_of(const Entry& entry) {
    return entry.source().is_record() ? "" : entry.source().header.file;
  }

  void judge(const Pick& pick, const checkpoint::Receipt& result) {
    const Problem& problem = pick.account->id.problem;
    ++audit_.checked;
    const Entry* wrong = nullptr;
    bool is_disputed = false;
    for (const Entry* entry : pick.account->values_of(pick.piece)) {
      if (entry->value == result.value) continue;
      is_disputed = true;
      if (!entry->source().is_work()) continue;
      wrong = entry;
      keep_finding(pick, *entry, result);
    }
    // A result that contradicts only another audit settles their dispute, so it is saved as a
    // finding is.
    if (wrong == nullptr)
      keep(*pick.account, result, is_disputed ? pick.entry->source().folders : Folders());
    const Entry& shown = wrong != nullptr ? *wrong : *pick.entry;
    audit_.pieces.push_back({problem.size(), pick.piece, shown.copy->host, wrong == nullptr,
                             problem.text(), file_id_of(shown)});
  }

  void keep_finding(const Pick& pick, const Entry& wrong, checkpoint::Receipt result) {
    const Problem& problem = pick.account->id.problem;
    const auto& [source, path, host, checkpoint] = *wrong.copy;
    audit_.discrepancies.push_back({path, wrong.line, host, problem.size(), pick.piece, wrong.value,
                                    result.value, problem.text(), file_id_of(wrong), checkpoint});
    result.against = {source->header.file, host, wrong.value};
    keep(*pick.account, result, source->folders);
    if (source->folders.empty() && request_.save.empty())
      audit_.save_error = path + " is in no folder";

    const bool may_last_hours = request_.sample == SIZE_MAX && !request_.piece;
    if (audit_.discrepancies.size() > 1 || !may_last_hours) return;
    resources_.warn("piece " + std::to_string(pick.piece) +
                    " differs; the audit goes on, and Ctrl-C ends it with what it has found");
  }

  /// Adds a result to the evidence, and to the saved audit if there is one. If the result
  /// contradicts a file, `folders` are those that hold the file, and it is saved in each of them at
  /// once.
  void keep(const Account& of, checkpoint::Receipt result, const Folders& folders) {
    std::set<checkpoint::Journal*> journals;
    for (const std::string& folder : folders)
      try_saving([&] { journals.insert(&journal_in(folder, of)); });
    if (!request_.save.empty())
      try_saving([&] { journals.insert(&journal_in(request_.save, of)); });
    for (checkpoint::Journal* journal : journals) {
      journal->add(result);
      if (!folders.empty()) try_saving([&] { journal->save(); });
    }
    checkpoint::Evidence& evidence = reader_.evidence();
    Account& account = evidence.account_for(of.id.problem, *of.engine);
    const checkpoint::Header& header = headers_.at(&of);
    const checkpoint::Location nowhere{.checkpoint = checkpoints_of(of).front()};
    result.against.reset();
    evidence.add_receipt(account, evidence.add_file(account, header, nowhere), result,
                         {nowhere, header.site.host, 0});
  }

  checkpoint::Reader& reader_;
  const AuditRequest& request_;
  const Resources& resources_;
  Audit& audit_;
  std::map<const Account*, std::shared_ptr<const Plan>> plans_;
  std::map<const Account*, checkpoint::Header> headers_;
  std::map<std::pair<const Account*, std::filesystem::path>, checkpoint::Journal> journals_;
  std::exception_ptr save_error_;
  bool is_disk_full_ = false;
  std::vector<Tally> tallies_;
  double cost_ = 0;
  Item items_ = 0, next_ = 0;
  std::atomic<Item> items_done_ = 0;
  Stopwatch clock_, since_save_;
  std::mutex mutex_;
};

[[noreturn]] void refuse_as_unrecorded(const AuditRequest& request) {
  std::string what = request.piece ? "piece " + std::to_string(*request.piece) : "work";
  if (request.piece && request.last_piece > request.piece)
    what += ".." + std::to_string(*request.last_piece);
  what += " is not recorded";
  if (!request.host.empty()) what += " by the host " + in_quotes(request.host);
  throw std::invalid_argument(what);
}

/// Reports each dispute that this audit's own discrepancies do not already show.
void show_disputes(const checkpoint::Evidence& evidence, const Audit& audit,
                   const Resources& resources) {
  for (const Account* account : furthest_accounts(evidence)) {
    const Problem& problem = account->id.problem;
    for (const checkpoint::Dispute& dispute : evidence.disputes(problem)) {
      if (audit.discrepancies.empty()) throw checkpoint::Disputed(dispute);
      const auto is_it = [&](const Discrepancy& one) {
        return one.piece == dispute.piece && one.n == problem.size() && one.board == problem.text();
      };
      if (std::ranges::none_of(audit.discrepancies, is_it))
        resources.warn(checkpoint::Disputed(dispute));
    }
  }
}

}  // namespace

Audit audit(const std::vector<std::filesystem::path>& paths, const AuditRequest& request,
            const Options& options) {
  const Resources resources(options);
  if (request.sample == 0) throw std::invalid_argument("an audit needs a sample of at least 1");
  checkpoint::Reader reader = checkpoint::read_existing(
      paths, resources,
      request.size ? std::optional(Question(*request.size, options).problem) : std::nullopt);
  reader.read_findings(request.save);
  reader.check_whole();
  const checkpoint::Evidence& evidence = reader.evidence();
  Audit result;
  for (const Account* account : evidence.accounts()) result.recorded += account->done();
  const std::vector<Pick> sample = pick_sample(evidence, request, result.audited_before);
  if (sample.empty()) show_disputes(evidence, result, resources);
  const bool is_narrowed = request.piece || !request.host.empty();
  if (sample.empty() && result.audited_before == 0 && is_narrowed) refuse_as_unrecorded(request);
  Auditor auditor(reader, sample, request, resources, result);
  const int threads = auditor.threads();
  if (request.announce) request.announce(sample.size(), auditor.core_seconds());
  auditor.run(threads);
  show_disputes(evidence, result, resources);
  std::ranges::sort(result.discrepancies, {},
                    [](const Discrepancy& d) { return std::tie(d.file, d.line); });
  std::ranges::sort(result.pieces, {},
                    [](const AuditedPiece& p) { return std::tie(p.n, p.board, p.piece); });
  return result;
}

}  // namespace nqueens

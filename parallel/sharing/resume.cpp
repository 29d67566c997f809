#include "parallel/sharing/resume.hpp"

#include "parallel/evidence/judge.hpp"
#include "parallel/evidence/summary.hpp"
#include "parallel/sharing/plan_choice.hpp"

namespace nqueens::checkpoint {
namespace {

/// One call's work on one problem of a folder.
class Resumption {
 public:
  Resumption(const Executor& execute, const Request& request, const Shards& shards, Folder& folder)
      : execute_(execute),
        request_(request),
        problem_(request.question.problem),
        shards_(shards),
        folder_(folder) {}

  /// Works until the plan's share is done, or a stop is requested. Returns how far it has come.
  Report finish(const Engine& engine) {
    std::optional<Scheme> scheme;
    for (;;) {
      const Account* const account = account_of(engine);
      if (shards_.of == 0 && account != nullptr && account->complete()) return summarise(*account);
      folder_.check_disputes(problem_);
      if (!scheme) scheme.emplace(problem_, engine);
      Report report = report_of_share(*scheme);
      if (report.pieces_done == report.pieces || is_stopped_) return report;
      work_off(*scheme);
      redo_removed_files(engine);
    }
  }

  /// The total comes from what was read back from the disk, so that it is checked against the runs
  /// that went on beside this one.
  std::optional<Count> total() {
    folder_.check_whole();
    const Rigour rigour = saved_ > 0 && !is_stopped_ ? Rigour::kThorough : Rigour::kQuick;
    return judge(folder_.evidence(), problem_, request_.resources, rigour);
  }

  [[nodiscard]] std::size_t saved() const { return saved_; }

 private:
  [[nodiscard]] const Account* account_of(const Engine& engine) const {
    return folder_.evidence().find(problem_, engine);
  }

  [[nodiscard]] Report report_of_share(const Scheme& scheme) const {
    const Account* const account = account_of(*scheme.engine);
    Report report = bare_report(problem_, *scheme.engine);
    for (PieceId piece = 0; piece < scheme.plan->pieces(); ++piece) {
      if (!shards_.has_piece(piece)) continue;
      ++report.pieces;
      if (account != nullptr && account->counted(piece) != nullptr) ++report.pieces_done;
    }
    return report;
  }

  void work_off(const Scheme& scheme) {
    const Resources& resources = request_.resources;
    const Job job{scheme, resources, budget_for(resources, *scheme.plan, /*with_receipts=*/true)};
    check_counting(*scheme.engine, resources.simd, problem_.size());
    Dispatcher dispatcher(job, &folder_, shards_);
    try {
      execute_(job, dispatcher);
      folder_.look_if_due();
    } catch (const Stopped&) {
      is_stopped_ = true;
    } catch (...) {
      dispatcher.recorder()->save(/*sync=*/true);
      throw;
    }
    for (const auto& file : dispatcher.recorder()->close()) folder_.reader().read_own(file);
    // A stop that came at the same moment may have hidden the failure.
    if (dispatcher.has_distrusted_a_gpu())
      throw CheckFailed("a GPU has failed its self-test, so none of its work counts");
    saved_ += dispatcher.totals().pieces;
  }

  void redo_removed_files(const Engine& engine) {
    const Account* const account = account_of(engine);
    if (!is_stopped_ && account != nullptr && folder_.reader().has_lost_a_file(*account))
      folder_.read_again();
  }

  const Executor& execute_;
  const Request& request_;
  const Problem& problem_;
  const Shards& shards_;
  Folder& folder_;
  std::size_t saved_ = 0;
  bool is_stopped_ = false;
};

}  // namespace

Report resume(const Executor& execute, const Request& request, const Shards& shards,
              Folder& folder) {
  folder.look_if_due();
  Resumption resumption(execute, request, shards, folder);
  std::vector<Report> reports;
  for (const Engine* engine : plans_to_finish(request, folder.evidence()))
    reports.push_back(resumption.finish(*engine));
  const auto unfinished = std::ranges::find_if(
      reports, [](const Report& report) { return report.pieces_done < report.pieces; });
  Report report = unfinished != reports.end() ? *unfinished : reports.front();
  if (unfinished == reports.end() && shards.of == 0) report.count = resumption.total();
  report.pieces_saved = resumption.saved();
  // The last look may have found a discard, which leaves more to do.
  if (shards.of == 0 && !report.count && unfinished == reports.end())
    return resume(execute, request, shards, folder);
  return report;
}

}  // namespace nqueens::checkpoint

#include "parallel/checkpoint/folder.hpp"

#include <algorithm>
#include <stdexcept>

#include "parallel/checkpoint/files.hpp"

namespace nqueens::checkpoint {

Folder::Folder(std::filesystem::path path, const Request& request, Filter wanted)
    : path_(std::move(path)),
      resources_(request.resources),
      ask_(request.ask),
      reader_(request.resources, std::move(wanted), request.engine.table()) {
  const auto type = type_of(path_);
  if (type != std::filesystem::file_type::not_found &&
      type != std::filesystem::file_type::directory)
    throw std::invalid_argument("the checkpoint " + path_.string() + " is not a folder");
  look();
  warn_of_another_count();
}

// A mistyped size or board would otherwise start a long count from nothing, unnoticed.
void Folder::warn_of_another_count() const {
  const Parser& found = reader_.parser();
  const auto is_alike = [&](const Ask& other) {
    return std::tie(other.sizes, other.prefix, other.board, other.by_prefix) ==
           std::tie(ask_.sizes, ask_.prefix, ask_.board, ask_.by_prefix);
  };
  if (ask_.confirm || found.problems.empty() || std::ranges::any_of(found.asks, is_alike)) return;
  const bool has_own_work = !evidence().accounts().empty();
  const bool is_new_by_prefix = ask_.by_prefix != 0 && !found.asks.empty();
  if (has_own_work && !is_new_by_prefix) return;
  const std::string held =
      name_of(*found.problems.begin()) + (found.problems.size() > 1 ? " and more" : "");
  resources_.warn(AnotherCount(
      path_.string() + " holds " + held + ", and this begins another count there", path_));
}

void Folder::check_whole() {
  try {
    reader_.check_whole();
  } catch (const std::exception&) {
    look();
    reader_.check_whole();
  }
}

void Folder::look() {
  if (type_of(path_) != std::filesystem::file_type::not_found) reader_.read({path_});
  since_look_ = {};
}

void Folder::look_if_due() {
  constexpr double kMostForAFile = 0.002, kMostPause = 60;
  if (since_look_.seconds() < pause_) return;
  const double start = thread_cpu_seconds();
  look();
  // The pause keeps the cost of looking to a two-hundredth of a core. Time spent on new receipts
  // does not count, since they must be read sooner or later.
  pause_ = std::min({200 * (thread_cpu_seconds() - start),
                     kMostForAFile * static_cast<double>(reader_.files()), kMostPause});
}

void Folder::read_again() {
  reader_.reset();
  look();
}

void Folder::check_disputes(const Problem& problem) {
  for (const Dispute& dispute : evidence().disputes(problem)) {
    if (dispute.is_between_runs) throw Disputed(dispute);
    if (!dispute.is_counted) continue;  // counting the piece again will settle it
    if (!std::exchange(warned_of_audit_, true)) resources_.warn(Disputed(dispute));
  }
}

std::vector<const Heartbeat*> Folder::others_at(const Scheme& scheme, const std::string& own_run) {
  check_disputes(scheme.problem);
  std::vector<const Heartbeat*> others;
  const Account* const account = evidence().find(scheme.problem, *scheme.engine);
  if (account == nullptr) return others;
  for (const auto& [file, source] : account->sources) {
    if (source.header.run == own_run && source.is_set_aside(Discard().last))
      throw CheckFailed("this run's file " + file + " has been discarded, so the run ends here");
    const Pulse* const pulse = reader_.pulse_of(source);
    if (pulse != nullptr && source.header.run != own_run && source.is_work())
      others.push_back(&pulse->beat);
  }
  return others;
}

}  // namespace nqueens::checkpoint

#include "parallel/checkpoint/folder.hpp"

#include <algorithm>
#include <stdexcept>

namespace nqueens::checkpoint {

Folder::Folder(std::filesystem::path path, const Request& request, Reader::Filter wanted)
    : path_(std::move(path)),
      resources_(request.resources),
      reader_(request.resources, std::move(wanted), request.engine.table()) {
  std::error_code error;
  const auto type = std::filesystem::status(path_, error).type();
  if (type != std::filesystem::file_type::not_found &&
      type != std::filesystem::file_type::directory && error != std::errc::permission_denied) {
    throw std::invalid_argument("the checkpoint " + path_.string() + " is not a folder");
  }
  look();
}

void Folder::look() {
  if (std::filesystem::exists(path_)) reader_.read({path_});
  since_look_ = {};
}

void Folder::look_if_due() {
  constexpr double kMostForAFile = 0.002, kMostPause = 60;
  if (since_look_.seconds() < pause_) return;
  const double start = thread_cpu_seconds();
  look();
  // The pause keeps the cost of looking to a two-hundredth of a core. Time spent on new records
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
    if (dispute.between_runs) throw CheckFailed(dispute.text);
    if (dispute.account->counted(dispute.piece) == nullptr) continue;  // counting settles it
    if (!std::exchange(warned_of_audit_, true)) resources_.warn(dispute.text);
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
    if (pulse != nullptr && !pulse->beat.file.empty() && source.header.run != own_run &&
        source.is_work())
      others.push_back(&pulse->beat);
  }
  return others;
}

}  // namespace nqueens::checkpoint

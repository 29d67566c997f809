#include "parallel/checkpoint/folder.hpp"

#include <cerrno>
#include <csignal>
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
  constexpr double kLeastPause = 1, kMostPause = 60;
  if (since_look_.seconds() < std::max(pause_, kLeastPause)) return;
  const double start = thread_cpu_seconds();
  look();
  pause_ = std::min(200 * (thread_cpu_seconds() - start), kMostPause);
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

std::vector<const Heartbeat*> Folder::others_at(const Account& account,
                                                const std::string& own_run) const {
  const std::string host = host_name();
  std::vector<const Heartbeat*> others;
  for (const auto& [file, source] : account.sources) {
    const Heartbeat* const beat = reader_.heartbeat_of(source);
    if (beat == nullptr || beat->file.empty() || source.header.run == own_run) continue;
    // On its own host, a run that was killed need not be waited for. Signal 0 only asks.
    if (source.header.site.host == host && kill(beat->process, 0) != 0 && errno == ESRCH) continue;
    others.push_back(beat);
  }
  return others;
}

}  // namespace nqueens::checkpoint

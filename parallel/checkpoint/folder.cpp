#include "parallel/checkpoint/folder.hpp"

#include <cerrno>
#include <csignal>
#include <stdexcept>

namespace nqueens::checkpoint {

Folder::Folder(std::filesystem::path path, const Request& request, Ledger::Filter wanted)
    : path_(std::move(path)),
      empty_(request.resources, std::move(wanted), request.engine.table()),
      ledger_(empty_) {
  std::error_code error;
  const auto type = std::filesystem::status(path_, error).type();
  if (type != std::filesystem::file_type::not_found &&
      type != std::filesystem::file_type::directory && error != std::errc::permission_denied) {
    throw std::invalid_argument("the checkpoint " + path_.string() + " is not a folder");
  }
  look();
}

void Folder::look() {
  if (std::filesystem::exists(path_)) ledger_.read({path_});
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
  ledger_ = empty_;
  look();
}

std::vector<const Heartbeat*> Folder::others_at(const Account& account,
                                                const std::string& own_run) const {
  const std::string host = host_name();
  std::vector<const Heartbeat*> others;
  for (const Source& source : account.sources) {
    const Heartbeat* const beat = ledger_.heartbeat_of(source);
    if (beat == nullptr || beat->file.empty() || source.header.run == own_run) continue;
    // On its own host, a run that was killed need not be waited for. Signal 0 only asks.
    if (source.header.site.host == host && kill(beat->process, 0) != 0 && errno == ESRCH) continue;
    others.push_back(beat);
  }
  return others;
}

}  // namespace nqueens::checkpoint

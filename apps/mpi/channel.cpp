#include "apps/mpi/channel.hpp"

#include <chrono>
#include <thread>

#include "apps/cli/log.hpp"

namespace nqueens::app::mpi {

Channel::Channel(int& argc, char**& argv) {
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks_);
  if (provided >= MPI_THREAD_FUNNELED) return;
  log::error("this MPI allows a rank only one thread; use one that provides MPI_THREAD_FUNNELED");
  abort(kFailed);
}

Channel::~Channel() {
  for (Sending& message : sending_) MPI_Wait(&message.request, MPI_STATUS_IGNORE);
  MPI_Finalize();
}

void Channel::send(int to, Kind kind, const Json& body) {
  Sending& message = sending_.emplace_back();
  message.text = body.dump(-1, ' ', true, Json::error_handler_t::replace);
  MPI_Isend(message.text.data(), static_cast<int>(message.text.size()), MPI_CHAR, to,
            static_cast<int>(kind), MPI_COMM_WORLD, &message.request);
}

std::optional<Message> Channel::poll() {
  sending_.remove_if([](Sending& message) {
    int sent = 0;
    MPI_Test(&message.request, &sent, MPI_STATUS_IGNORE);
    return sent != 0;
  });
  int waiting = 0, length = 0;
  MPI_Status status;
  MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &waiting, &status);
  if (waiting == 0) {
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return std::nullopt;
  }
  MPI_Get_count(&status, MPI_CHAR, &length);
  std::string text(static_cast<std::size_t>(length), '\0');
  MPI_Recv(text.data(), length, MPI_CHAR, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return Message{status.MPI_SOURCE, static_cast<Kind>(status.MPI_TAG),
                 Json::parse(text, nullptr, /*allow_exceptions=*/false)};
}

}  // namespace nqueens::app::mpi

// JSON messages between ranks. Nothing here blocks, because MPI waits by spinning on a core that
// could be counting. Only the main thread may use it.
//
//     worker -> 0   hello [header]                                for the rank, or each GPU
//     0 -> worker   job {header}                                  as a checkpoint file has it
//     worker -> 0   update {fingerprint, results, want, done, error, code, distrusted}
//                          each result is [piece, value, cpu seconds, GPU, GPU seconds]
//     0 -> worker   grant {pieces, last}                          answers an update that wants
//     0 -> worker   halt, exit
#pragma once

#include <mpi.h>

#include <list>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

namespace nqueens::app::mpi {

using Json = nlohmann::json;

enum class Kind { kHello, kJob, kUpdate, kGrant, kHalt, kExit };

struct Message {
  int from;
  Kind kind;
  Json body;
};

/// MPI runs for as long as the channel lives.
class Channel {
 public:
  Channel(int& argc, char**& argv);
  Channel(const Channel&) = delete;
  Channel& operator=(const Channel&) = delete;
  ~Channel();

  [[nodiscard]] int rank() const { return rank_; }
  [[nodiscard]] int ranks() const { return ranks_; }

  void send(int to, Kind kind, const Json& body = {});

  /// Ends every rank at once, for when one would never reach an orderly end.
  static void abort(int code) { MPI_Abort(MPI_COMM_WORLD, code); }

  /// Returns the next message. If there is none, it sleeps for a moment and returns nothing.
  std::optional<Message> poll();

 private:
  struct Sending {
    std::string text;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  int rank_ = 0, ranks_ = 0;
  std::list<Sending> sending_;
};

}  // namespace nqueens::app::mpi

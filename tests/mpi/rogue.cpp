// A rank that answers its job with a result that makes no sense, and otherwise behaves.
#include "apps/mpi/channel.hpp"
#include "apps/mpi/node.hpp"

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  using nqueens::app::mpi::Json;
  using nqueens::app::mpi::Kind;
  nqueens::app::mpi::Channel channel(argc, argv);
  nqueens::app::mpi::NodeShare::survey();
  channel.send(0, Kind::kHello,
               {{"host", "rogue"}, {"program", "0"}, {"simd", ""}, {"threads", 1}});
  for (;;) {
    const auto message = channel.poll();
    if (!message) continue;
    if (message->kind == Kind::kExit) return 0;
    const bool halted = message->kind == Kind::kHalt;
    channel.send(0, Kind::kUpdate,
                 {{"results", halted ? Json::array() : Json::array({{0, "many", 0}})},
                  {"want", 0},
                  {"done", halted}});
  }
}

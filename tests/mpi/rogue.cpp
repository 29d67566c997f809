// A rank that is wrong in the way that its argument names, and otherwise behaves.
#include "apps/mpi/channel.hpp"
#include "apps/mpi/node.hpp"
#include "parallel/checkpoint/format.hpp"

int main(int argc, char** argv) {     // NOLINT(bugprone-exception-escape)
  using namespace nqueens::app::mpi;  // NOLINT(google-build-using-namespace)
  Channel channel(argc, argv);
  const std::string fault = argv[1];
  NodeShare::survey();
  const nqueens::checkpoint::Header hello{.site = {"rogue", nqueens::version()}};
  channel.send(0, Kind::kHello, Json::array({to_json(hello)}));
  for (Json fingerprint = "0123456789abcdef";;) {
    const auto message = channel.poll();
    if (!message) continue;
    if (message->kind == Kind::kExit) return 0;
    const bool halted = message->kind == Kind::kHalt;
    if (message->kind == Kind::kJob && fault != "plan")
      fingerprint = Json::parse(message->body.at("header").get<std::string>()).at("fingerprint");
    if (fault == "nonsense" && !halted) channel.send(0, Kind::kUpdate, {{"nothing", 0}});
    const Json result{4'000, fault == "value" ? "many" : "7", 0, 0, 0};
    channel.send(0, Kind::kUpdate,
                 {{"fingerprint", fingerprint},
                  {"results", halted ? Json::array() : Json::array({result})},
                  {"want", 0},
                  {"done", halted}});
  }
}

// nqueens-mpi: `count`, with its pieces spread over MPI ranks.
#include <csignal>
#include <stdexcept>

#include "apps/cli/command_line.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/program.hpp"
#include "apps/commands/commands.hpp"
#include "apps/mpi/coordinator.hpp"
#include "apps/mpi/node.hpp"
#include "apps/mpi/worker.hpp"

namespace nqueens::app::mpi {
namespace {

int run_worker(Channel& channel, const NodeShare& share, const std::vector<std::string>& words) {
  std::signal(SIGUSR1, SIG_IGN);  // mpirun passes it to every rank, and rank 0 acts on it
  Options options;
  try {
    options = parse_command_line(words, Program::kMpi).options;
  } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch): rank 0 reports the same
  }
  share.apply(options);
  work(channel, options);
  return kDone;
}

int run_coordinator(Channel& channel, const NodeShare& share,
                    const std::vector<std::string>& words) {
  Coordinator coordinator(channel);
  const Executor execute = [&](const Job& job, Dispatcher& dispatcher) {
    coordinator.execute(job, dispatcher);
  };
  return run_program([&](Output& output) {
    Arguments arguments = parse_command_line(words, Program::kMpi);
    share.apply(arguments.options);
    if (arguments.command) {
      arguments.command = [&](const Arguments& checked, Output& out) {
        if (share.starved) {
          log::warn("binding leaves a rank one core of many; give mpirun --bind-to none");
        }
        return count_with(execute, checked, out);
      };
    }
    return run_command(arguments, output);
  });
}

}  // namespace
}  // namespace nqueens::app::mpi

int main(int argc, char** argv) {
  using namespace nqueens::app::mpi;  // NOLINT(google-build-using-namespace)
  Channel channel(argc, argv);
  const NodeShare share = NodeShare::survey();
  const std::vector<std::string> words(argv + 1, argv + argc);
  return channel.rank() == 0 ? run_coordinator(channel, share, words)
                             : run_worker(channel, share, words);
}

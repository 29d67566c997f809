// nqueens-mpi: `count`, with its pieces spread over MPI ranks.
#include <csignal>
#include <stdexcept>

#include "apps/cli/command_line.hpp"
#include "apps/cli/interruption.hpp"
#include "apps/cli/log.hpp"
#include "apps/cli/program.hpp"
#include "apps/commands/commands.hpp"
#include "apps/mpi/coordinator.hpp"
#include "apps/mpi/node.hpp"
#include "apps/mpi/worker.hpp"

namespace nqueens::app::mpi {
namespace {

CommandLine line_with(const Executor& execute) {
  CommandLine line("nqueens-mpi",
                   "mpirun -n 4 --bind-to none nqueens-mpi count 22 --checkpoint q22");
  add_count(line, execute);
  return line;
}

int run_worker(Channel& channel, const NodeShare& share, const std::vector<std::string>& words) {
  std::signal(SIGUSR1, SIG_IGN);  // mpirun passes it to every rank, and rank 0 acts on it
  Arguments arguments;
  try {
    arguments = line_with(nullptr).parse(words);
  } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch): rank 0 reports the same
  }
  // A little late, so that it is rank 0 who ends the job at the time limit.
  if (arguments.time_limit) *arguments.time_limit += 1;
  const Interruption interruption(!arguments.batch.checkpoint.empty(), arguments.time_limit);
  arguments.options.stop = interruption.token();
  arguments.options.warning = [&](const std::string& text) {
    log::warn("rank " + std::to_string(channel.rank()) + ": " + text);
  };
  share.apply(arguments.options);
  work(channel, arguments.options);
  return kDone;
}

int run_coordinator(Channel& channel, const NodeShare& share,
                    const std::vector<std::string>& words) {
  Coordinator coordinator(channel);
  bool wasteful = false;
  CommandLine line = line_with([&](const Job& job, Dispatcher& dispatcher) {
    if (std::exchange(wasteful, false))
      log::warn("binding leaves " + std::to_string(share.idle_cpus) +
                " CPU(s) of a node idle; give mpirun --bind-to none");
    coordinator.execute(job, dispatcher);
  });
  const int code = run_program([&](Output& output) {
    Options& options = line.parse(words).options;
    wasteful = share.idle_cpus > 0 && (options.threads == 0 || options.threads > share.fewest_cpus);
    share.apply(options);
    return line.run(output);
  });
  if (coordinator.has_lost_a_rank()) Channel::abort(code);
  return code;
}

}  // namespace
}  // namespace nqueens::app::mpi

int main(int argc, char** argv) {
  using namespace nqueens::app::mpi;  // NOLINT(google-build-using-namespace)
  nqueens::spare_address_space();
  Channel channel(argc, argv);
  const std::vector<std::string> words(argv + 1, argv + argc);
  const bool with_gpus =
      std::ranges::any_of(words, [](const std::string& word) { return word.starts_with("--gpu"); });
  const NodeShare share = NodeShare::survey(with_gpus);
  return channel.rank() == 0 ? run_coordinator(channel, share, words)
                             : run_worker(channel, share, words);
}

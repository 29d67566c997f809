#include "apps/mpi/node.hpp"

#include <mpi.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "parallel/host/numa.hpp"
#include "parallel/run/resources.hpp"

namespace nqueens::app::mpi {

NodeShare NodeShare::survey() {
  NodeShare share;
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_size(node, &share.ranks);
  const std::vector<int> own = allowed_cpus();
  int width = own.empty() ? 1 : own.back() + 1;
  MPI_Allreduce(MPI_IN_PLACE, &width, 1, MPI_INT, MPI_MAX, node);
  std::vector<int> users(width);  // how many ranks may run on each CPU
  for (const int cpu : own) users[cpu] = 1;
  MPI_Allreduce(MPI_IN_PLACE, users.data(), width, MPI_INT, MPI_SUM, node);
  MPI_Comm_free(&node);

  for (const int cpu : own) share.ranks_on_mask = std::max(share.ranks_on_mask, users[cpu]);
  const auto used = width - std::ranges::count(users, 0);
  share.idle_cpus = std::max<int>(0, std::ssize(allowed_cpus(getppid())) - used);
  share.fewest_cpus = static_cast<int>(own.size());
  MPI_Allreduce(MPI_IN_PLACE, &share.idle_cpus, 1, MPI_INT, MPI_MAX, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &share.fewest_cpus, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  return share;
}

void NodeShare::apply(Options& options) const {
  const Machine here = machine();
  int threads = here.threads / ranks_on_mask;
  if (const auto cards = options.gpu ? gpus() : std::vector<Gpu>(); !cards.empty()) {
    threads = std::min<int>(threads, kFeeders * cards.size() / ranks);
    if (options.gpu_memory == 0)
      options.gpu_memory = std::ranges::min(cards, {}, &Gpu::memory).memory / 10 * 8 / ranks;
  }
  if (options.threads == 0) options.threads = std::max(1, threads);
  if (options.memory == 0) options.memory = here.memory / 2 / static_cast<std::size_t>(ranks);
}

}  // namespace nqueens::app::mpi

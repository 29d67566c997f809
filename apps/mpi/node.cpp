#include "apps/mpi/node.hpp"

#include <mpi.h>
#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "parallel/run/resources.hpp"

namespace nqueens::app::mpi {

NodeShare NodeShare::survey() {
  NodeShare share;
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_size(node, &share.ranks);
  cpu_set_t own{}, used{};
  sched_getaffinity(0, sizeof own, &own);
  std::vector<cpu_set_t> masks(share.ranks);
  MPI_Allgather(&own, sizeof own, MPI_BYTE, masks.data(), sizeof own, MPI_BYTE, node);
  MPI_Comm_free(&node);

  share.ranks_on_mask = 0;
  for (const cpu_set_t& mask : masks) {
    CPU_OR(&used, &used, &mask);
    if (CPU_EQUAL(&mask, &own)) ++share.ranks_on_mask;
  }
  cpu_set_t offered = own;
  sched_getaffinity(getppid(), sizeof offered, &offered);
  share.idle_cpus = std::max(0, CPU_COUNT(&offered) - CPU_COUNT(&used));
  share.fewest_cpus = CPU_COUNT(&own);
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

#include "apps/mpi/node.hpp"

#include <mpi.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

#include "parallel/api/executor.hpp"
#include "parallel/api/host.hpp"

namespace nqueens::app::mpi {

namespace {

/// A launcher may show each rank other GPUs under the same numbers, so they are told by their
/// UUIDs.
std::vector<NodeShare::Card> survey_cards(MPI_Comm node, int ranks, bool with_gpus) {
  std::vector<Gpu> own = with_gpus ? gpus() : std::vector<Gpu>();
  std::erase_if(own, [](const Gpu& gpu) { return !gpu.usable; });
  int most = static_cast<int>(own.size());
  MPI_Allreduce(MPI_IN_PLACE, &most, 1, MPI_INT, MPI_MAX, node);

  std::vector<std::uint64_t> hashes(most);
  for (std::size_t i = 0; i < own.size(); ++i) hashes[i] = std::hash<std::string>()(own[i].id);
  std::vector<std::uint64_t> of_all_ranks(hashes.size() * ranks);
  MPI_Allgather(hashes.data(), most, MPI_UINT64_T, of_all_ranks.data(), most, MPI_UINT64_T, node);

  std::vector<NodeShare::Card> cards(own.size());
  for (std::size_t i = 0; i < own.size(); ++i)
    cards[i] = {own[i].memory, static_cast<int>(std::ranges::count(of_all_ranks, hashes[i]))};
  return cards;
}

}  // namespace

NodeShare NodeShare::survey(bool with_gpus) {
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
  share.cards = survey_cards(node, share.ranks, with_gpus);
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
  if (!cards.empty()) {
    double feeders = 0;
    std::size_t gpu_memory = SIZE_MAX;
    for (const Card& card : cards) {
      feeders += static_cast<double>(kFeeders) / card.ranks;
      gpu_memory = std::min(gpu_memory, card.memory / 10 * 8 / card.ranks);
    }
    threads = std::min(threads, static_cast<int>(feeders));
    if (options.gpu_memory == 0) options.gpu_memory = gpu_memory;
  }
  if (options.threads == 0) options.threads = std::max(1, threads);
  if (options.memory == 0) options.memory = here.memory / 2 / static_cast<std::size_t>(ranks);
}

}  // namespace nqueens::app::mpi

#include "parallel/run/budget.hpp"

#include <cassert>
#include <stdexcept>
#include <string>

#include "parallel/host/machine.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {
namespace {

using std::to_string;

constexpr std::size_t kMiB = std::size_t{1} << 20;
constexpr std::size_t kProgram = 16 * kMiB, kStack = kMiB / 8;

std::invalid_argument too_small(const std::string& what, std::size_t cap, int n,
                                std::size_t threads, std::size_t needed) {
  return std::invalid_argument(
      what + " of " + (cap < kMiB ? to_string(cap) + " bytes" : to_string(cap / kMiB) + "M") +
      " is too small for N=" + to_string(n) + " on " + to_string(threads) +
      " thread(s); the least that would do is " + to_string((needed + kMiB - 1) / kMiB) + "M");
}

/// Returns how much memory the run may take on each GPU that has enough. It warns of the others,
/// or refuses if there is none.
std::vector<GpuShare> gpus_with_room(const Resources& resources, int n, std::size_t least) {
  std::vector<GpuShare> roomy;
  std::vector<std::invalid_argument> refusals;
  for (gpu::Device* const device : resources.gpus) {
    std::size_t cap = device->free_memory() / 10 * 9;
    if (resources.gpu_memory != 0) cap = std::min(cap, resources.gpu_memory);
    if (cap >= least) {
      roomy.push_back({device, cap});
    } else {
      refusals.push_back(too_small("on " + device->name() + ", a memory cap", cap, n, 1, least));
    }
  }
  if (roomy.empty()) throw std::invalid_argument(refusals.front());
  for (const std::invalid_argument& refusal : refusals)
    resources.warn(std::string("a full GPU is left out: ") + refusal.what());
  return roomy;
}

/// Deals the threads to the GPUs in turn. One that is short of memory takes fewer.
std::vector<GpuShare> share_gpus(const Resources& resources, int n, Footprint each,
                                 std::size_t threads) {
  const std::vector<GpuShare> cards = gpus_with_room(resources, n, each.least);
  std::vector<GpuShare> shares;
  for (std::size_t card = 0; card < std::min(cards.size(), threads); ++card) {
    const auto [device, cap] = cards[card];
    const std::size_t dealt = (threads + cards.size() - 1 - card) / cards.size();
    const std::size_t feeders = std::min(dealt, cap / each.least);
    shares.insert(shares.end(), feeders, {device, std::min(each.ample, cap / feeders)});
  }
  return shares;
}

}  // namespace

Needs needs_of(const Resources& resources, const Plan& plan, std::size_t most_threads) {
  if (resources.gpus.empty()) return {plan.footprint(), 0, most_threads};
  // A feeder has its buffers and a schedule, and for its self-tests a small kernel of the CPU's.
  const std::size_t each = 24 * kMiB + plan.footprint().least;
  return {{each, each}, 0, most_threads, plan.gpu_footprint()};
}

std::size_t threads_within_cap(const Resources& resources, const Needs& needs) {
  const std::size_t cap = resources.memory != 0 ? resources.memory : usable_memory() / 2;
  return std::max<std::size_t>(
      1, (cap - std::min(cap, kProgram + needs.shared)) / (needs.each.least + kStack));
}

Budget budget_for(const Resources& resources, int n, const Needs& needs) {
  assert(needs.each.least <= needs.each.ample && needs.most_threads > 0);
  auto threads = std::min<std::size_t>(Team::most_threads(resources.threads), needs.most_threads);
  if (n <= kLargestTinyBoard) threads = 1;
  std::vector<GpuShare> gpus;
  if (needs.on_gpu.least != 0) {
    gpus = share_gpus(resources, n, needs.on_gpu, threads);
    threads = gpus.size();
  }
  const std::size_t shared = kProgram + needs.shared + kStack * threads;
  const std::size_t asked = resources.memory;
  const std::size_t needed = shared + needs.each.least * threads;
  std::size_t cap = asked != 0 ? asked : usable_memory() / 2;
  // Nobody asked for the default cap, so it gives way as long as the machine has the memory.
  if (asked == 0 && needed <= 2 * cap) cap = std::max(cap, needed);
  cap = std::min(cap, memory_within_ulimit(threads));
  if (cap < needed) throw too_small("a memory cap", cap, n, threads, needed);
  return {static_cast<int>(threads), std::min(needs.each.ample, (cap - shared) / threads), gpus};
}

Budget budget_for(const Resources& resources, const Plan& plan, bool with_receipts) {
  Needs needs = needs_of(resources, plan, plan.pieces());
  needs.shared = (with_receipts ? kBytesPerReceipt : 16) * plan.pieces();
  return budget_for(resources, plan.size(), needs);
}

}  // namespace nqueens

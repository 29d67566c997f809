#include "parallel/run/budget.hpp"

#include <stdexcept>
#include <string>

#include "parallel/host/machine.hpp"
#include "parallel/run/team.hpp"

namespace nqueens {
namespace {

using std::to_string;

constexpr std::size_t kMiB = std::size_t{1} << 20;
constexpr std::size_t kProgram = 16 * kMiB, kStack = kMiB / 8;

}  // namespace

std::size_t threads_within_cap(const Resources& resources, const Needs& needs) {
  const std::size_t cap = resources.memory != 0 ? resources.memory : usable_memory() / 2;
  return std::max<std::size_t>(
      1, (cap - std::min(cap, kProgram + needs.shared)) / (needs.each.least + kStack));
}

Budget budget_for(const Resources& resources, int n, const Needs& needs) {
  const auto threads =
      n <= kLargestTinyBoard
          ? 1
          : std::min<std::size_t>(Team::most_threads(resources.threads), needs.most_threads);
  const std::size_t shared = kProgram + needs.shared + kStack * threads;
  const std::size_t asked = resources.memory, needed = shared + needs.each.least * threads;
  std::size_t cap = asked != 0 ? asked : usable_memory() / 2;
  // Nobody asked for the default cap, so it gives way as long as the machine has the memory.
  if (asked == 0 && needed <= 2 * cap) cap = std::max(cap, needed);
  cap = std::min(cap, memory_within_ulimit(threads));
  if (cap < needed) {
    throw std::invalid_argument(
        "a memory cap of " +
        (cap < kMiB ? to_string(cap) + " bytes" : to_string(cap / kMiB) + "M") +
        " is too small for N=" + to_string(n) + " on " + to_string(threads) +
        " thread(s); the least that would do is " + to_string((needed + kMiB - 1) / kMiB) + "M");
  }
  return {static_cast<int>(threads), std::min(needs.each.ample, (cap - shared) / threads)};
}

Budget budget_for(const Resources& resources, const Plan& plan, bool with_records) {
  const std::size_t per_piece = with_records ? kBytesPerRecord : 16;
  return budget_for(resources, plan.size(),
                    {plan.footprint(), per_piece * plan.pieces(), plan.pieces()});
}

}  // namespace nqueens

// The kernel that multiplies two tables. Include a warp's operations first.
#pragma once

#include "core/gpu/lists.hpp"

namespace nqueens::gpu {

template <>
struct Kernel<Multiply> {
  static constexpr int kWarps = 4, kBlocks = 8;
  struct Scratch {};

  // The lanes form 4 by 8, because neighbouring tails are near each other in one table, and
  // neighbouring bases in the other.
  static NQUEENS_DEVICE void run(const Multiply& job, Word index, Word /*item*/, Scratch&) {
    const Word lane = warp::lane();
    const Multiply::Offsets columns = job.columns[index];
    unsigned long long total = 0;
    Word seen = 0;
    for (Word t = lane % 8; t < job.tail_count; t += 8) {
      const Word* const own = job.own + columns.own + job.tails[t].own;
      const Word* const stored = job.stored + columns.stored + job.tails[t].stored;
      for (Word b = lane / 8; b < job.base_count; b += 4) {
        const Word first = own[job.bases[b].own], second = stored[job.bases[b].stored];
        seen |= first | second;
        total += 1ULL * first * second;
      }
    }
    if (seen >> Multiply::kEntryBits != 0) warp::set_bits(&job.outcome->large_entries, seen);
    for (Word step = 16; step > 0; step /= 2) {
      const Word low = warp::from_lane(total, lane ^ step);
      total += low + (1ULL * warp::from_lane(total >> 32, lane ^ step) << 32);
    }
    if (lane < 2 && total != 0)
      warp::add(job.outcome->sum + lane, (total >> 32 * lane & ~0U) * columns.weight);
  }
};

}  // namespace nqueens::gpu

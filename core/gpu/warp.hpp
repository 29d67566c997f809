// The operations on a warp of 32 lanes that the kernels use. This is CUDA's version.
// tests/gpu/model/warp.hpp has the same for a host.
#pragma once

#include "core/gpu/jobs.hpp"

#define NQUEENS_DEVICE __device__ __forceinline__
#define NQUEENS_UNROLL _Pragma("unroll")

namespace nqueens::gpu::warp {

inline constexpr Word kAll = ~0U;

NQUEENS_DEVICE Word lane() { return threadIdx.x % 32; }
NQUEENS_DEVICE void sync() { __syncwarp(); }
NQUEENS_DEVICE Word ballot(bool vote) { return __ballot_sync(kAll, vote); }
NQUEENS_DEVICE Word from_lane(Word value, Word source) { return __shfl_sync(kAll, value, source); }
NQUEENS_DEVICE int ones(Word bits) { return __popc(bits); }
NQUEENS_DEVICE int lowest(Word bits) { return __ffs(bits) - 1; }

/// Each nibble of `which` picks one of the eight bytes of a and b.
NQUEENS_DEVICE Word bytes_of(Word a, Word b, Word which) { return __byte_perm(a, b, which); }

NQUEENS_DEVICE Word blend(Word mask, Word set, Word clear) {
  asm("lop3.b32 %0, %0, %1, %2, 0xca;" : "+r"(mask) : "r"(set), "r"(clear));
  return mask;
}

/// These are atomic, and return the old value.
template <class T>
NQUEENS_DEVICE T add(T* to, T value) {
  return atomicAdd(to, value);
}
NQUEENS_DEVICE Word set_bits(Word* to, Word bits) { return atomicOr(to, bits); }

// nvcc makes branches of the next three when they are written with `if`.

/// Loads two placements that no warp of this launch writes.
NQUEENS_DEVICE void load_if(bool wanted, const Two* at, Two* two) {
  asm volatile("{.reg .pred p; setp.ne.u32 p, %5, 0; @p ld.global.nc.v4.u32 {%0,%1,%2,%3}, [%4];}"
               : "=r"(two[0].x), "=r"(two[0].y), "=r"(two[1].x), "=r"(two[1].y)
               : "l"(at), "r"(Word{wanted}));
}

using SharedAddress = Word;
NQUEENS_DEVICE SharedAddress address_of(void* shared) { return __cvta_generic_to_shared(shared); }
NQUEENS_DEVICE void store_if(bool wanted, SharedAddress at, Two value) {
  asm volatile("{.reg .pred p; setp.ne.u32 p, %3, 0; @p st.shared.v2.u32 [%0], {%1,%2};}" ::"r"(at),
               "r"(value.x), "r"(value.y), "r"(Word{wanted})
               : "memory");
}

NQUEENS_DEVICE void add_if(bool wanted, Word* to, Word value) {
  asm volatile("{.reg .pred p; setp.ne.u32 p, %2, 0; @p red.global.add.u32 [%0], %1;}" ::"l"(to),
               "r"(value), "r"(Word{wanted}));
}

// A tile is 8 by 8 halves of words. Lane 4g + t holds columns 2t and 2t + 1 of row g.

/// Loads four tiles, each transposed. Lane 8m + r names row r of tile m, in shared memory.
NQUEENS_DEVICE void load_transposed(const void* row, Word* tiles) {
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0,%1,%2,%3}, [%4];"
               : "=r"(tiles[0]), "=r"(tiles[1]), "=r"(tiles[2]), "=r"(tiles[3])
               : "r"(static_cast<Word>(__cvta_generic_to_shared(row)))
               : "memory");
}

NQUEENS_DEVICE Word transposed(Word tile) {
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %0;" : "+r"(tile));
  return tile;
}

/// Each operand is eight rows of 256 bits, and lanes 4g to 4g + 3 hold row g. Lane 4g + t adds the
/// bits that row g of `a` shares with rows 2t and 2t + 1 of `b`, and then the same for `a2`.
NQUEENS_DEVICE void multiply_bit_matrices(Two a, Two a2, Two b, Word* sums) {
#if __CUDA_ARCH__ >= 800 && __CUDA_ARCH__ < 1000
  asm volatile(
      "mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
      "{%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(a.x), "r"(a2.x), "r"(a.y), "r"(a2.y), "r"(b.x), "r"(b.y));
#else
  __trap();  // the host never asks such a card for it
#endif
}

}  // namespace nqueens::gpu::warp

// The Highway targets that the kernels are compiled for. Include this before any Highway header.
#pragma once

#define HWY_WANT_AVX3_DL
#define HWY_COMPILE_ALL_ATTAINABLE
// No kernel uses these, and many virtual CPUs lack them. simd.cpp asks for the features that
// remain.
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C

// Highway 1.3 knows that GCC before 16 miscompiles its emulated vectors. Older ones must be told.
#if defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 16
#define HWY_BROKEN_EMU128 1
#endif

// Highway has NEON without AES from 1.0.5. Before that the preprocessor takes its name for 0.
#define NQUEENS_NEON (HWY_NEON_WITHOUT_AES != 0 ? HWY_NEON_WITHOUT_AES : HWY_NEON)
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | NQUEENS_NEON | HWY_EMU128 | HWY_SCALAR))

#include <hwy/detect_targets.h>

#ifndef HWY_NEON_WITHOUT_AES
#define HWY_NEON_WITHOUT_AES 0
#define HWY_CHOOSE_NEON_WITHOUT_AES HWY_CHOOSE_NEON
#endif

/// The versions of a function, in the order of `Simd`; null where a target is not compiled.
/// Highway's own dispatch keeps its choice in a global, so two callers could not differ.
#define NQUEENS_VERSIONS(function)                                                      \
  {                                                                                     \
    HWY_CHOOSE_AVX3_DL(function), HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), \
        HWY_CHOOSE_SSE4(function), HWY_CHOOSE_NEON_WITHOUT_AES(function),               \
        HWY_CHOOSE_FALLBACK(function)                                                   \
  }

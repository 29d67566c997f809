// The Highway targets that the kernels are compiled for. Include this before any Highway header.
#pragma once

#define HWY_WANT_AVX3_DL
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))

/// The versions of a function, in the order of `Simd`; null where a target is not compiled.
/// Highway's own dispatch keeps its choice in a global, so two callers could not differ.
#define NQUEENS_VERSIONS(function)                                                          \
  {                                                                                         \
    HWY_CHOOSE_AVX3_DL(function), HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function),     \
        HWY_CHOOSE_SSE4(function), HWY_CHOOSE_NEON(function), HWY_CHOOSE_FALLBACK(function) \
  }

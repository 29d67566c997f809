#include "core/lanes/simd.hpp"

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "core/lanes/targets.hpp"

namespace nqueens {
namespace {

struct Target {
  std::string_view name;
  std::int64_t highway_bit;
};

constexpr std::array<Target, kSimdCount> kTargets{{{"avx512-popcnt", HWY_AVX3_DL},
                                                   {"avx512", HWY_AVX3},
                                                   {"avx2", HWY_AVX2},
                                                   {"sse4", HWY_SSE4},
                                                   {"neon", NQUEENS_NEON},
                                                   {"portable", 0}}};

/// Highway's own test asks for AES, and in 1.0.3 offers AVX even where XSAVE has been turned off.
/// This one asks for what the kernels use, and for what the compiler may use unasked.
std::int64_t targets_of_cpu() {
#if HWY_ARCH_X86
#define NQUEENS_HAS(feature) (__builtin_cpu_supports(feature) != 0)
  __builtin_cpu_init();
  const bool sse4 = NQUEENS_HAS("ssse3") && NQUEENS_HAS("sse4.1") && NQUEENS_HAS("sse4.2") &&
                    NQUEENS_HAS("popcnt");
  const bool avx2 = sse4 && NQUEENS_HAS("avx") && NQUEENS_HAS("avx2") && NQUEENS_HAS("bmi") &&
                    NQUEENS_HAS("bmi2") && NQUEENS_HAS("fma");
  const bool avx512 = avx2 && NQUEENS_HAS("avx512f") && NQUEENS_HAS("avx512vl") &&
                      NQUEENS_HAS("avx512dq") && NQUEENS_HAS("avx512bw") && NQUEENS_HAS("avx512cd");
  const bool popcnt = avx512 && NQUEENS_HAS("avx512vpopcntdq") && NQUEENS_HAS("avx512bitalg") &&
                      NQUEENS_HAS("avx512vbmi") && NQUEENS_HAS("avx512vbmi2") &&
                      NQUEENS_HAS("avx512vnni") && NQUEENS_HAS("gfni");
  return (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0) | (avx512 ? HWY_AVX3 : 0) |
         (popcnt ? HWY_AVX3_DL : 0);
#else
  return HWY_ARCH_ARM_A64 ? NQUEENS_NEON : 0;  // every aarch64 CPU has it
#endif
}

std::vector<Simd> detect() {
  const std::int64_t runnable = HWY_TARGETS & targets_of_cpu();
  std::vector<Simd> usable;
  for (std::size_t i = 0; i < kSimdCount; ++i) {
    const std::int64_t needed = kTargets[i].highway_bit;
    if ((runnable & needed) == needed) usable.push_back(static_cast<Simd>(i));
  }
  return usable;
}

}  // namespace

std::string_view name_of(Simd simd) { return kTargets[static_cast<std::size_t>(simd)].name; }

const std::vector<Simd>& usable_simd() {
  static const std::vector<Simd> usable = detect();
  return usable;
}

Simd choose_simd(std::string_view name) {
  std::string names;
  for (const Simd simd : usable_simd()) {
    if (name.empty() || name == name_of(simd)) return simd;
    names.append(names.empty() ? "" : ", ").append(name_of(simd));
  }
  throw std::invalid_argument("instruction set '" + std::string(name) +
                              "' is not usable here; choose from " + names);
}

}  // namespace nqueens

#include "core/lanes/simd.hpp"

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "core/lanes/targets.hpp"

#include <hwy/targets.h>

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
                                                   {"neon", HWY_NEON},
                                                   {"portable", 0}}};

/// Highway 1.0.3 offers AVX even where the kernel or the hypervisor has turned XSAVE off.
std::int64_t forbidden_targets() {
#if HWY_ARCH_X86
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx")) return HWY_AVX3_DL | HWY_AVX3 | HWY_AVX2;
  // The colour engine uses it, and every CPU of that target has it; a hypervisor might hide it.
  if (!__builtin_cpu_supports("gfni")) return HWY_AVX3_DL;
#endif
  return 0;
}

std::vector<Simd> detect() {
  const std::int64_t runnable = hwy::SupportedTargets() & HWY_TARGETS & ~forbidden_targets();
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

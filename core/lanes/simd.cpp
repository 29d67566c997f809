#include "core/lanes/simd.hpp"

#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

#include "core/lanes/targets.hpp"

#if HWY_ARCH_X86
#include <cpuid.h>
#endif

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
/// GCC's knows only processors by Intel and AMD. This one asks the processor for what the kernels
/// use, and for what the compiler may use unasked.
std::int64_t targets_of_cpu() {
#if HWY_ARCH_X86
  unsigned unused = 0, basic = 0, extended = 0, further = 0, saved = 0;
  __get_cpuid(1, &unused, &unused, &basic, &unused);
  __get_cpuid_count(7, 0, &unused, &extended, &further, &unused);
  if ((basic & bit_OSXSAVE) != 0) asm volatile("xgetbv" : "=a"(saved), "=d"(unused) : "c"(0));
  const auto all = [](unsigned features, unsigned wanted) { return (features & wanted) == wanted; };
  constexpr unsigned kSavesYmm = 0x06, kSavesZmm = 0xe0;  // the registers that the kernel keeps
  const bool sse4 = all(basic, bit_SSSE3 | bit_SSE4_1 | bit_SSE4_2 | bit_POPCNT);
  const bool avx2 = sse4 && all(saved, kSavesYmm) && all(basic, bit_AVX | bit_FMA) &&
                    all(extended, bit_AVX2 | bit_BMI | bit_BMI2);
  const bool avx512 =
      avx2 && all(saved, kSavesZmm) &&
      all(extended, bit_AVX512F | bit_AVX512VL | bit_AVX512DQ | bit_AVX512BW | bit_AVX512CD);
  const bool popcnt =
      avx512 && all(further, bit_AVX512VPOPCNTDQ | bit_AVX512BITALG | bit_AVX512VBMI |
                                 bit_AVX512VBMI2 | bit_AVX512VNNI | bit_GFNI);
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

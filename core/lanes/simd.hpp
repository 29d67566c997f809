// The instruction sets that a kernel can be asked to use.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace nqueens {

enum class Simd { kAvx512Popcnt, kAvx512, kAvx2, kSse4, kNeon, kPortable };
inline constexpr std::size_t kSimdCount = 6;

std::string_view name_of(Simd simd);

/// Returns the sets that this binary holds and this CPU runs, best first. There is always one.
const std::vector<Simd>& usable_simd();

/// The usable set of that name, or the best for an empty name. Throws std::invalid_argument.
Simd choose_simd(std::string_view name);

}  // namespace nqueens

// The dfs engine's check of itself, on a board of the real size that is nearly full.
#pragma once

#include "core/lanes/simd.hpp"

namespace nqueens::dfs {

bool is_sound(Simd simd, int n);

}  // namespace nqueens::dfs

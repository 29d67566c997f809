// The join engine's check of its matcher, on lists too long and wide for any small board to give.
#pragma once

#include "core/lanes/simd.hpp"

namespace nqueens::join {

bool is_sound(Simd simd, int n);

}  // namespace nqueens::join

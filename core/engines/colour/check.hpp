// The colour engine's check of itself, on a real unit cut down to a few of its table entries.
#pragma once

#include "core/engines/colour/plan.hpp"

namespace nqueens::colour {

/// A random unit in which the colours have about as many queens. Its board gives every line a
/// colour, but for `open` of the tile's rows of each parity and as many odd columns.
Unit narrow_unit(const ColourPlan& plan, int open, Random& random);

bool is_sound(Simd simd, int n);

}  // namespace nqueens::colour

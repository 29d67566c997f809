// The colour engine's check of itself, on a real unit cut down to a few of its table entries.
#pragma once

#include "core/engines/colour/plan.hpp"
#include "core/engines/colour/ring.hpp"

namespace nqueens::colour {

/// A random unit in which the colours have about as many queens. Its board gives every line a
/// colour, but for `open` of the tile's rows of each parity and as many odd columns.
Unit narrow_unit(const ColourPlan& plan, int open, Random& random);

/// The same on the ring: so many neighbouring cuts of a unit, with weights that are drawn at
/// random. Their rows have colours but for the end ones and `open` more of each parity, and their
/// odd columns but for those that the cuts move and `open` more. `open` is even.
RingUnit narrow_unit(const RingPlan& plan, int cuts, int open, Random& random);

bool is_sound(Simd simd, int n);
bool is_ring_sound(Simd simd, int n);

}  // namespace nqueens::colour

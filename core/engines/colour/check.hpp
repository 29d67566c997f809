// The colour engine's check of itself, on a real unit cut down to a few of its table entries.
#pragma once

#include "core/engines/colour/plan.hpp"
#include "core/engines/colour/ring.hpp"

namespace nqueens::colour {

/// Returns a random unit in which the colours have about as many queens. To make it quick, its
/// board fixes the colour of every line except `open` tile rows of each parity and `open` odd
/// columns.
Unit narrow_unit(const TiledPlan& plan, int open, Random& random);

/// Returns `cuts` neighbouring cuts of a ring unit, with random weights. Colours are left free
/// only for the end rows, the odd columns that the cuts move, and `open` more of each kind of line.
/// `open` must be even.
RingUnit narrow_unit(const RingPlan& plan, int cuts, int open, Random& random);

/// These compare the kernels with the plain enumeration, on narrow units of plans 2, 3 and 4.
bool is_sound(Simd simd, int n);
bool is_ring_sound(Simd simd, int n);
bool is_odd_plan_sound(Simd simd, int n);

}  // namespace nqueens::colour

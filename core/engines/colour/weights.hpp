// Which colourings are counted, and for how many of their images each stands.
#pragma once

#include "core/engines/colour/unit.hpp"

namespace nqueens::colour {

/// Fills in a unit's weights from its other fields. Over a solution's images under the
/// `symmetries`, the weights add up to the number of those.
void weigh(Unit& unit, Mask symmetries);

/// Fills in a unit's weights, and those of its twin too unless the unit is its own twin.
void weigh_with_twin(Unit& unit, Mask symmetries);

}  // namespace nqueens::colour

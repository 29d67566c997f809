// Which colourings are counted, and for how many of their images each stands.
#pragma once

#include "core/colour/unit.hpp"

namespace nqueens::colour {

/// Fills in a unit's weights from its other fields, and returns whether any is above zero. Over the
/// eight images of any solution, the weights add up to eight.
bool weigh(Unit& unit);

}  // namespace nqueens::colour

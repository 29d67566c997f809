// The value of a colour unit by visiting every placement of each colour, in scalar code that shares
// nothing with the kernel: no covers, no lists by columns, no counting in bulk.
#pragma once

#include "core/basics/count.hpp"
#include "core/basics/stop.hpp"
#include "core/engines/colour/box.hpp"

namespace nqueens::colour {

Count recount_plainly(const Unit& unit, const Stop& stop = {});

/// Recounts a unit of the ring box by box. Each box is on its own board, so no table serves two.
Count recount_plainly(const RingUnit& unit, const Stop& stop = {});

}  // namespace nqueens::colour

// The value of a colour unit by visiting every placement of each colour, in scalar code that shares
// nothing with the kernel: no covers, no lists by columns, no counting in bulk.
#pragma once

#include "core/colour/unit.hpp"
#include "core/count.hpp"
#include "core/stop.hpp"

namespace nqueens::colour {

Count recount_plainly(const Unit& unit, const Stop& stop = {});

}  // namespace nqueens::colour

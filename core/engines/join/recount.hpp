// The value of a join unit by the dfs engine: list its solutions, and weigh each by the rule.
#pragma once

#include "core/basics/count.hpp"
#include "core/basics/stop.hpp"
#include "core/engines/join/split.hpp"
#include "core/lanes/simd.hpp"

namespace nqueens::join {

/// What a solution of the split's board weighs.
unsigned weight_of(const Split& split, const Placement& queens);

Count recount_by_dfs(const Split& split, Simd simd, const Stop& stop = {});

}  // namespace nqueens::join

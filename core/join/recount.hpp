// The value of a join unit by the dfs engine: list its solutions, and weigh each by the rule.
#pragma once

#include "core/count.hpp"
#include "core/join/split.hpp"
#include "core/lanes/simd.hpp"
#include "core/stop.hpp"

namespace nqueens::join {

Count recount_by_dfs(const Split& split, Simd simd, const Stop& stop = {});

}  // namespace nqueens::join

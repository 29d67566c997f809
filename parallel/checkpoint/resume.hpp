// A count with a checkpoint: start, go on, or report what is finished.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/checkpoint/dispatcher.hpp"
#include "parallel/run/request.hpp"

namespace nqueens::checkpoint {

Report resume(const Executor& execute, const Request& request, const Shards& shards,
              Folder& folder);

}  // namespace nqueens::checkpoint

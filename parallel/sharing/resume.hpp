// A count with a checkpoint: start, go on, or report what is finished.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/run/request.hpp"
#include "parallel/sharing/dispatcher.hpp"

namespace nqueens::checkpoint {

Report resume(const Executor& execute, const Request& request, const Shards& shards,
              Folder& folder);

}  // namespace nqueens::checkpoint

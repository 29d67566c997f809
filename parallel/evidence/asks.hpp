// The commands that began a checkpoint's counts, so that a bare `count` can go on with them.
#pragma once

#include <vector>

#include "parallel/evidence/evidence.hpp"

namespace nqueens::checkpoint {

struct Begun {
  Ask ask;

  /// The shards that the runs of its plans have had. It is empty if they cover all the pieces.
  std::vector<Shards> shards;
};

/// Returns the commands, oldest first, with those that confirm a count last. Old files do not state
/// their command. For them it is one that names the problem and the plan; or, if they have several
/// prefixes of one length, one that counts by prefix.
std::vector<Begun> begun_in(const Evidence& evidence);

}  // namespace nqueens::checkpoint

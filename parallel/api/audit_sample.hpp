// Chooses the pieces that an audit recomputes.
#pragma once

#include <nqueens/nqueens.hpp>

#include "parallel/evidence/evidence.hpp"

namespace nqueens {

struct Pick {
  const checkpoint::Account* account;
  PieceId piece;
  const checkpoint::Entry* entry;
};

/// Returns the pieces to recompute. Disputed pieces come first. Then it takes from each file in
/// turn, since a fault belongs to one machine and one run. Within a file, a piece's chance is in
/// proportion to its cost by the plan's model, since a fault strikes where the work is. Each piece
/// that a saved audit has already confirmed adds 1 to `audited_before`.
std::vector<Pick> pick_sample(const checkpoint::Evidence& evidence, const AuditRequest& request,
                              std::size_t& audited_before);

}  // namespace nqueens

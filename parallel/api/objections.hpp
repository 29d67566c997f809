// The exceptions that say, as values, why there is no total. A program can build advice from them.
#pragma once

#include "parallel/checkpoint/folder.hpp"
#include "parallel/evidence/dispute.hpp"
#include "parallel/run/acceptance.hpp"

namespace nqueens {

using checkpoint::AnotherCount;
using checkpoint::Dispute;
using checkpoint::Disputed;
using checkpoint::Testimony;

}  // namespace nqueens

// What to do about a count that a checkpoint has not finished.
#pragma once

#include <string>

#include "parallel/checkpoint/ledger.hpp"

namespace nqueens::app {

/// How far the account has come, and a command that finishes it.
std::string advice_on(const checkpoint::Ledger& ledger, const checkpoint::Account& account);

}  // namespace nqueens::app

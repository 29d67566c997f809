// The record to publish: a row of CSV for each piece of every finished count.
#pragma once

#include <functional>
#include <string>

#include "parallel/api/checkpoints.hpp"

namespace nqueens::app {

/// If any count is of a board, the record has a further column for it.
void write_record(const Checkpoints& checkpoints,
                  const std::function<void(std::string_view)>& write);

/// Returns the hash in hexadecimal, as sha256sum prints it.
std::string sha256_of_record(const Checkpoints& checkpoints);

}  // namespace nqueens::app

// The record to publish: a row of CSV for each piece of every finished count.
#pragma once

#include <functional>
#include <string>

#include "parallel/evidence/evidence.hpp"

namespace nqueens::app {

/// A board, if there is any, is in a further column.
void write_record(const checkpoint::Evidence& evidence,
                  const std::function<void(std::string_view)>& write);

/// In hexadecimal, as sha256sum prints it.
std::string sha256_of_record(const checkpoint::Evidence& evidence);

}  // namespace nqueens::app

// Sets work aside, by a small file in its folder. Nothing is deleted, so a copy of the work that
// comes back is set aside too.
#pragma once

#include <filesystem>

#include "parallel/checkpoint/reader.hpp"

namespace nqueens::checkpoint {

/// What one file has lost.
struct Discarded {
  std::string file, host;
  std::size_t pieces;
};

/// Sets aside the files that have `wanted.file` and `host`; an empty one stands for any. Throws
/// std::invalid_argument if there is none, or if none has any of the pieces.
std::vector<Discarded> discard(const std::filesystem::path& folder, const Discard& wanted,
                               const std::string& host, const Resources& resources);

}  // namespace nqueens::checkpoint

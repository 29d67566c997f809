// Sets work aside, by a small file in its folder. Nothing is deleted, so a copy of the work that
// comes back is set aside too.
#pragma once

#include <filesystem>

#include "parallel/checkpoint/reader.hpp"

namespace nqueens::checkpoint {

/// Which work to set aside. An empty `file` or `host` stands for any.
struct Unwanted {
  std::string file{}, host{};
  std::optional<std::pair<PieceId, PieceId>> pieces{};  ///< the first and the last; nothing for all
};

/// What one file has lost.
struct Discarded {
  std::string file, host;
  std::size_t pieces;
  bool is_audit;
};

/// Writes the discards, and returns what each file has lost. Throws std::invalid_argument if no
/// file matches, or if none has any of the pieces.
std::vector<Discarded> discard(const std::filesystem::path& folder, const Unwanted& unwanted,
                               const Resources& resources);

}  // namespace nqueens::checkpoint

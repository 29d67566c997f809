// Counts the pairs of signatures, one from each of two lists, that share no bit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "core/basics/stop.hpp"
#include "core/engines/join/split.hpp"
#include "core/lanes/simd.hpp"

namespace nqueens::join {

/// A matcher's working memory, in signatures, for each that one list may hold.
inline constexpr std::size_t kMatcherRoom = 5;

class Matcher {
 public:
  virtual ~Matcher() = default;

  /// Counts the pairs that share no bit. A pair counts twice if both of its halves are in `below`.
  /// Each side has at most the matcher's capacity in all, and each list has kSlack readable
  /// elements after it.
  virtual std::uint64_t weigh_pairs(const Halves& a, const Halves& b, const Stop& stop) = 0;

  /// How many times a signature has been tested against a block.
  [[nodiscard]] virtual std::uint64_t probes() const = 0;
};

std::unique_ptr<Matcher> make_matcher(Simd simd, std::size_t capacity);

}  // namespace nqueens::join

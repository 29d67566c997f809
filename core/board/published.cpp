// The arrays hold terms from the On-Line Encyclopedia of Integer Sequences (https://oeis.org).
#include "core/board/published.hpp"

#include <array>
#include <cstdint>
#include <span>

namespace nqueens {
namespace {

// clang-format off
/// A000170, from n = 0.
constexpr std::array<std::uint64_t, 28> kAllSolutions{
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512,
    95815104, 666090624, 4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440,
    227514171973736, 2207893435808352, 22317699616364044, 234907967154122528};

/// A002562, from n = 1.
constexpr std::array<std::uint64_t, 27> kClasses{
    1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939, 83263591,
    621012754, 4878666808, 39333324973, 336376244042, 3029242658210, 28439272956934,
    275986683743434, 2789712466510289, 29363495934315694};

/// A032522, from n = 1.
constexpr std::array<std::uint64_t, 32> kByHalfTurn{
    1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000, 8152, 18104, 44184, 144620,
    375664, 1250692, 3581240, 11675080, 34132592, 115718268, 320403024, 1250901440, 3600075088,
    14589438024, 43266334696, 181254386312};

/// A033148, from n = 1.
constexpr std::array<std::uint64_t, 32> kByQuarterTurn{
    1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64, 128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0, 0,
    32896, 43776, 0, 0, 406784};
// clang-format on

}  // namespace

std::optional<PublishedTerm> published_term(int n, bool unique) {
  if (n == 28 && !unique) {
    return PublishedTerm{2564269152506723832U, "ColorSplit and pnqueens (2026, in agreement)",
                         false};
  }
  if (n == 29 && !unique) {
    return PublishedTerm{parse_count("28898919943828158328").value(),
                         "pnqueens (2026, computed only once)", false};
  }
  const std::span<const std::uint64_t> terms =
      unique ? std::span<const std::uint64_t>(kClasses) : kAllSolutions;
  const int first = unique ? 1 : 0;
  if (n < first || n - first >= std::ssize(terms)) return std::nullopt;
  return PublishedTerm{terms[n - first], unique ? "OEIS A002562" : "OEIS A000170"};
}

std::optional<bool> meets_congruence(int n, Count total) {
  if (n < 2 || n > std::ssize(kByHalfTurn)) return std::nullopt;
  return (total.value() + kByHalfTurn[n - 1] + 2 * kByQuarterTurn[n - 1]) % 8 == 0;
}

std::optional<PublishedTerm> published_invariant(int n, Turn turn) {
  if (n < 1 || n > std::ssize(kByHalfTurn)) return std::nullopt;
  if (turn == Turn::kHalf) return PublishedTerm{kByHalfTurn[n - 1], "OEIS A032522"};
  return PublishedTerm{kByQuarterTurn[n - 1], "OEIS A033148"};
}

}  // namespace nqueens

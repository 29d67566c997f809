// Published terms. They are for comparing only: no count is ever answered from them.
#pragma once

#include <optional>
#include <string_view>

#include "core/basics/count.hpp"
#include "core/board/symmetry.hpp"

namespace nqueens {

struct PublishedTerm {
  Count value;
  std::string_view source;
  bool in_oeis = true;
};

/// Returns the term of A000170, or of A002562 if `unique`.
std::optional<PublishedTerm> published_term(int n, bool unique = false);

/// Returns how many solutions a turn leaves unchanged, by A032522 or A033148.
std::optional<PublishedTerm> published_invariant(int n, Turn turn);

/// From N=2, Q + A032522 + 2 * A033148 is eight times the number of classes, and those two are
/// published to N=32. Returns whether a total of the empty board makes that a multiple of 8;
/// nothing for any other N.
std::optional<bool> meets_congruence(int n, Count total);

}  // namespace nqueens
